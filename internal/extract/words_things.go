package extract

const (
	// kin are people and animals of whom "my …" usually picks out one.
	women = `mother mum mom mummy mommy mama wife girlfriend fiancee fiancée sister daughter grandmother grandma granny gran nan nana aunt
		auntie niece granddaughter stepmother stepmum stepdaughter mother-in-law sister-in-law landlady godmother goddaughter stepsister great-grandmother`
	men = `father dad daddy papa husband hubby boyfriend fiance fiancé brother son grandfather grandpa grandad granddad uncle nephew
		grandson stepfather stepdad stepson father-in-law brother-in-law godfather godson stepbrother great-grandfather`
	kin = women + " " + men + ` partner spouse parent grandparent in-law baby toddler twin ex boss manager landlord dog cat puppy kitten
		rabbit horse hamster parrot pony tortoise gecko lizard snake ferret budgie goldfish pet eldest youngest`
	// acquaintances come in numbers, so two of them are never taken for one.
	acquaintances = `friend buddy pal mate cousin colleague coworker co-worker teammate classmate neighbour neighbor roommate flatmate housemate
		client customer patient student kid child sibling guy bloke lady man woman girl boy person tenant guest intern relative`
)

var (
	relations = newTable(kin, acquaintances)
	// grandparents are often told apart by a surname, which is not theirs alone.
	grandparents = newTable(`grandma granny gran nan nana grandpa grandad granddad`)
	looseTies    = newTable(acquaintances)
	femaleNouns  = newTable(women, `mrs ms miss lady woman girl`)
	maleNouns    = newTable(men, `mr sir guy bloke man boy`)
	environments = newTable(`staging production prod dev development test testing qa uat sandbox preview canary local live beta demo primary
		secondary replica backup internal external public private mobile desktop web android ios free paid premium basic pro enterprise
		work home personal business summer winter spring autumn weekend weekday north south east west upstairs downstairs front rear
		min minimum max maximum first third old former previous junior senior adult child inbound domestic international
		eu us uk outbound return read write online offline target goal little big older younger elder`)

	professions = newTable(`accountant actor actuary administrator admin adviser advisor agent analyst apprentice architect artist assistant
		associate attorney auditor baker banker barber barista barrister bartender biologist bookkeeper broker builder butcher buyer
		caretaker carer carpenter cashier ceo cfo chef chemist cio cleaner clerk clinician coach consultant contractor controller coo cook
		coordinator copywriter counsellor counselor courier cto curator dentist designer dev developer dietitian director dispatcher doctor
		driver economist editor educator electrician engineer estimator executive farmer firefighter florist foreman founder freelancer
		gardener geologist guard hairdresser head headteacher hygienist illustrator inspector installer instructor intern interpreter
		janitor joiner journalist labourer lawyer lead leader lecturer librarian lifeguard machinist manager marketer mechanic midwife
		nanny nurse nutritionist officer operator optician optometrist owner painter paralegal paramedic partner pharmacist photographer
		physician physio physiotherapist pilot planner plumber pm porter postdoc postman president principal producer professor programmer
		psychiatrist psychologist radiographer ranger realtor receptionist recruiter registrar rep reporter representative researcher
		roofer salesman salesperson scientist secretary server solicitor specialist sre strategist stylist supervisor surgeon surveyor
		tailor teacher technician teller tester therapist trainee trainer translator treasurer tutor underwriter vet veterinarian vp
		waiter waitress warden welder worker writer`)

	// namedAttributes have one value at a time, which is a name.
	namedAttributes = newTable(`name surname nickname username handle manager boss supervisor landlord landlady dentist doctor gp therapist vet
		accountant lawyer solicitor physio optician hairdresser barber mechanic trainer coach tutor teacher mentor adviser advisor
		wife husband partner spouse girlfriend boyfriend fiance fiancee employer company bank insurer provider carrier supplier vendor
		phone laptop computer car bike camera tablet editor browser school university college gym city town country hometown
		destination venue location region owner lead contact assignee approver reviewer maintainer champion sponsor ceo cto cfo coo
		director chair president head captain host hostname server branch channel bucket database cluster domain url endpoint
		email codename airline hotel pharmacy nanny babysitter cleaner childminder framework language platform tool crm model version`)
	// openAttributes have one value at a time, whatever its form.
	openAttributes = newTable(`blood_type address email_address phone_number number postcode zip_code timezone time_zone pronoun job_title title role
		job occupation profession major blood_group status priority severity password passcode pin default level colour
		currency format theme tier star_sign nationality`)
	amountAttributes = newTable(`rent salary wage pay income budget price cost fee rate quota limit cap timeout threshold allowance balance
		weight height age size dose dosage mortgage premium deposit discount revenue runway headcount score target goal locker port
		capacity commute ttl sla retention interval bill payment deductible margin count total extension desk seat room`)
	identifiers    = newTable(`number reference ref code postcode id`)
	dateAttributes = newTable(`birthday anniversary deadline date time day`)

	streets = newTable(`street st road rd avenue ave lane close drive way court crescent terrace place square boulevard blvd row wharf quay
		yard gardens mews grove hill walk parade rise view circle trail parkway alley`)
	dwellings = newTable(`flat apartment house home cottage studio bungalow condo room place farm boat houseboat narrowboat cabin terrace loft
		townhouse duplex hall dorm one-bed two-bed three-bed bedsit`)
	// regions hold towns, so living in one does not contradict living in a town.
	regions = newTable(`africa america asia europe oceania scandinavia argentina australia austria bangladesh belgium brazil britain bulgaria canada chile
		china colombia croatia czechia denmark egypt england estonia ethiopia finland france germany ghana greece holland hungary iceland india
		indonesia iran ireland israel italy japan kenya korea latvia lithuania malaysia mexico morocco netherlands new_zealand nigeria norway
		pakistan peru philippines poland portugal romania russia scotland serbia slovakia slovenia south_africa south_korea spain sweden
		switzerland taiwan thailand turkey uae uk ukraine united_kingdom united_states us usa vietnam wales alabama alaska arizona california
		colorado florida georgia hawaii illinois massachusetts michigan minnesota nevada new_jersey ohio oregon pennsylvania texas utah
		virginia ontario quebec alberta bavaria catalonia yorkshire queensland`)
	organisationWords = newTable(`inc ltd llc gmbh plc corp corporation company co group holdings partners labs systems technologies bank
		university college school academy hospital clinic institute foundation agency studios logistics foods analytics team`)
	placeWords = newTable(`park lake river mount mountain mountains island isle bay beach valley city county canyon coast harbour airport station`)

	// commonWords are not names when they open a sentence.
	commonWords = newTable(`account admin age air alarm allergy animal app application appointment approval area art article baby backup bad
		bag balance band bath bathroom battery bed bedroom beer big bin bird birthday black blood blue body boiler bonus box bread breakfast
		budget bug building bus business cake calendar campaign car card cash checkout cheese chicken childcare chocolate choir church class
		clinic club cluster coffee cold community company conference config connection context contract cost course culture daily dark dashboard
		data database daycare delivery department desk diet dinner disk dock doc document door dose early education electricity employee energy
		engine error event exam expense family fee festival film finance fish fitness flag flat flight floor flower food football fridge
		fruit fuel full furniture game gas gate gift golf grade green grocery group guitar gym hair half health heat high history hobby
		holiday homework hospital hot hotel house huge incident insurance internet inventory issue item job key kitchen lab large late
		latency legal lesson library light login low lunch machine main market math maths meal meat medication meeting member memory menu
		message milk money monthly movie music nature network newsletter nightly noise nursery office oil onboarding oven overtime package paper parcel
		party password payroll period piano pickup pilates pipeline pizza platform plot policy pool power prescription printer product
		program progress project quality query queue quick quiet quote rain recipe red refund rehearsal restaurant result retro rice risk road
		rule safety sale salt sample screen season security self service session shoe short site skill small snow soccer social software
		song soup space sport sprint staff standard standup stock storage story stress subscription sugar sun supplier system table task tax tea
		team tech technical technology temperature tennis term therapy ticket tiny tool traffic trash tree trial trip truck tuition unit usage
		user vacation van vehicle video wall warehouse water weather website wedding weekly white wifi window wine worker workout workshop yoga zone`)
)

// synonyms lets two wordings of one topic meet. Each line begins with the word that stands for it.
var synonyms = newGroups(`mother mum mom mummy mommy mama
	father dad daddy papa
	grandmother grandma granny gran nan nana
	grandfather grandpa grandad granddad
	child kid
	husband hubby
	manager boss supervisor
	doctor gp physician
	production prod
	development dev
	database db
	reference ref
	documentation doc
	configuration config
	repository repo
	application app
	price cost fee charge priced
	salary wage earn income make paycheck
	deadline due
	limit cap maximum max ceiling
	weight weigh
	start begin kickoff
	leave depart departure
	end finish
	flat apartment
	car vehicle hatchback
	bike bicycle
	phone mobile cellphone smartphone
	medication medicine med tablet pill
	dose dosage
	holiday vacation
	class lesson
	practice rehearsal
	meeting meet
	saving save
	therapy therapist
	balance owe debt
	capacity hold seat
	1:1 one-to-one 1-1 one-on-one
	reviewer review
	wifi wi-fi network
	standup stand-up
	rubbish trash garbage bin
	vegetarian veggie
	smoke cigarette cig smoker
	alcohol booze
	need require
	member membership
	subscribe subscription subscriber
	email e-mail
	neighbour neighbor
	exercise workout
	renew renewal
	expire expiry expiration
	retain retention
	deliver delivery
	approve approval approver
	answer reply response
	test exam
	on-call oncall
	employee staff headcount
	internet broadband`)

var (
	// slots are nouns that stand for whatever fills them.
	slots = newTable(`point spot place site route method type style mode policy system plan choice branch image source contact font setting
		language tool base stop room shift topic subject focus neighbourhood neighborhood courier`)
	// handles are names that are often written in lower case.
	handles      = newTable(`username hostname codename nickname branch`)
	oneOfSeveral = newTable(`other next last second old former previous character hobby one`)
	successions  = newTable(`take_over go_over change switch move swap elect appoint pick choose hire`)
)

// qualities maps an adjective to the scale on which it excludes the others.
var qualities = newGroups(`colour red orange yellow green blue purple pink brown black white grey gray blonde blond silver
	length long short
	sex male female boy girl
	cost free paid
	hand left-handed right-handed
	surface smooth rough
	texture curly straight`)
