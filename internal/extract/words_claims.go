package extract

// Where and how someone lives.
var (
	residing        = newTable(`live reside base settle`)
	occupying       = newTable(`rent share`)
	moving          = newTable(`move relocate emigrate`)
	locatives       = newTable(`in at on near inside under behind into beside`)
	vicinities      = newTable(`near beside`)
	figurativeHomes = newTable(`world fear moment hope denial life dream society era age past present means situation`)
	keysTo          = newTable(`keys_to_my keys_to_our`)
	forGood         = newTable(`for_good permanently these_days nowadays full_time`)
	homes           = newTable(`home place flat apartment house`)
	// spells make a move one of the past, not the last.
	spells = newTable(`for_a_year for_a_while for_a_few for_a_couple for_two for_three for_six for_the_summer after_uni after_university after_college after_school when_i as_a_child as_a_kid
		once briefly`)
	// services and departments are moved to without a change of home.
	services = newTable(`excel word outlook gmail figma sketch canva photoshop xero quickbooks sage shopify wordpress squarespace wix zoom
		dropbox airtable zendesk mailchimp substack netflix vodafone verizon t-mobile monzo revolut twitter bluesky mastodon signal`)
	departments   = newTable(`marketing sales finance accounts engineering design product support operations ops legal hr it security research payroll`)
	reasonsToMove = newTable(`work job good love family school university college study partner year while`)
)

// What someone does for a living.
var (
	working    = newTable(`work employ freelance teach intern`)
	hiring     = newTable(`join start_at start_as start_work start_a_job start_a_new_job start_my_new_job start_my_job hire get_a_job get_a_new_job land_a_job take_a_job accept_a_job accept_a_position accept_a_role accept_an_offer begin_work retrain`)
	promotions = newTable(`promote_to become make appoint name elect step_up_to move_up_to`)
	jobless    = newTable(`unemployed retired jobless between_jobs out_of_work`)
	amateurs   = newTable(`amateur aspiring keen avid good bad terrible big huge hobby former ex volunteer home member customer regular visitor user subscriber shopper nervous careful slow fast visual proud dog cat pet
		guest visiting honorary union first-time learner beginner published scout`)
	newPosts   = newTable(`new_job_at new_job_with day_one_as new_role_at new_position_at first_day_at first_week_at first_shift_at first_month_at`)
	unpaid     = newTable(`volunteer see know use describe treat view act play dress`)
	workplaces = newTable(`company firm startup agency charity bank hospital clinic school university library museum shop store restaurant cafe bar pub
		hotel factory warehouse council brand studio lab gym salon garage farm nonprofit consultancy supermarket`)
	pastimes = newTable(`weekends evenings saturdays sundays club society choir my_son my_daughter my_kid spare_time free_time`)
	// gatherings are joined without being worked for.
	gatherings  = newTable(`gym fitness team group union club society`)
	forWork     = newTable(`at_work for_work for_a_living at_the on_the_job for_my_job at_my_job on_site`)
	toWork      = newTable(`to_work`)
	livelihoods = newTable(`for_a_living`)
	newness     = newTable(`new newest current main`)
	namings     = newTable(`call name rename`)
	schools     = newTable(`school primary academy college university high elementary nursery kindergarten preschool secondary grammar institute prep`)
	// lessons are taken at a school beside the main one.
	lessons   = newTable(`swimming dance ballet music drama football soccer tennis driving language sunday summer`)
	attending = newTable(`go_to attend study_at enrol_at enroll_at start_at transfer_to`)
	// onsets are verbs whose past tense tells how things now stand.
	onsets = newTable(`become go turn get start enrol enroll transfer`)
)

var personalRules = []personalRule{
	{"manager", newTable(`report_to report_into answer_to`), isNamed, true},
	{"name", newTable(`go_by call_me address_me_as`), isNamed, true},
	{"school", attending, isSchool, true},
	{"bank", newTable(`bank_with bank_at`), isNamed, true},
	{"car", newTable(`drive_a drive_an drive_the`), isNamed, true},
	{"age", newTable(`be turn`), isAge, true},
	{"weight", newTable(`weigh weigh_in_at be be_at be_down_to be_up_to`), isWeight, true},
	{"salary", newTable(`earn`), isSalary, true},
	{"salary", newTable(`be_on make`), isSalary, false},
	{"car", newTable(`drive_a drive_an`), isVehicle, false},
	{"bike", newTable(`ride_a ride_an`), phrase.hasContent, false},
	{"major", newTable(`major_in`), phrase.hasContent, false},
	{attributePartner, newTable(`date go_out_with marry_to engage_to`), phrase.hasContent, false},
}

// attributeNames gives one name to an attribute that has several.
var attributeNames = newGroups(`manager boss supervisor line_manager
	doctor gp
	phone_number number mobile_number cell_number
	email email_address
	residence town city
	employer company
	phone mobile cellphone`)

// standings maps a word to the attribute whose other values it rules out.
var standings = newGroups(`diet vegan vegetarian veggie pescatarian omnivore carnivore flexitarian
	partner single married engaged divorced widowed separated`)

// entityKinds maps an attribute to the kind of thing that its value is.
var entityKinds = newGroups(`place residence country address location city town hometown destination
	organisation employer job school bank insurer supplier vendor
	person manager partner dentist doctor therapist landlord wife husband owner approver
	product car phone laptop camera bike`)

// holdingVerbs are the ways of saying that one party has a role over a thing.
var holdingVerbs = []struct {
	role                  string
	holds, towards, takes table
}{
	{roleOwner, newTable(`own`), newTable(`belong_to assign_to reassign_to transfer_to hand_to hand_over_to sell_to`), newTable(`take_over_as take_over take_on inherit acquire buy_out`)},
	{"manager", newTable(`manage lead run head head_up chair oversee be_in_charge_of be_responsible_for be_on_call_for be_on-call_for`), nil, nil},
	{"handler", newTable(`handle look_after maintain cover`), nil, nil},
	{"approver", newTable(`approve sign_off_on sign_off authorise authorize`), nil, nil},
}

var (
	eating       = newTable(`eat start_eat go_back_to_eat be_back_to_eat`)
	meats        = newTable(`meat fish chicken beef pork steak bacon`)
	partings     = newTable(`break_up split_up separate divorce`)
	weddings     = newTable(`marry`)
	favourites   = newTable(`my_favourite my_new_favourite my_favourite_thing new_favourite_thing`)
	genericRoles = newTable(`owner manager handler keeper lead leader head tech_lead team_lead`)
	races        = newTable(`marathon half-marathon race relay parkrun`)
	// hadByMany follow "has the" without naming one object that changes hands.
	hadByMany = newTable(`new latest same best flu measles chickenpox virus day week morning afternoon weekend right time`)
	handovers = newTable(`hand reassign assign pass give delegate sell`)
	// offices have one holder at a time.
	offices = newTable(`owner lead leader head manager ceo cto cfo coo cio chair president captain director contact approver maintainer
		treasurer secretary principal headteacher editor coordinator sponsor champion on-call dri pm admin rep`)
	directions = newTable(`up_to down_to back_to up_from down_from forward_to`)
	journeys   = newTable(`drive walk fly ride head travel run look live sign refund can`)
	rebookings = newTable(`reschedule rebook`)
	particles  = newTable(`over up down back forward out`)

	vehicles = newTable(`car van truck pickup hatchback saloon sedan estate suv jeep convertible coupe minivan hybrid diesel ev banger`)
	// gadgets are things that a person usually has one of.
	gadgets = newTable(`car bike phone laptop computer camera`)
	// lightVerbs add nothing to the kind of their value.
	lightVerbs = newTable(`be have get go come run stand sit happen fall occur take_place keep`)
	copulas    = newTable(`set_to set_at set_for schedule_for schedule_on schedule_at book_for book_on plan_for fix_at configure_to configure_as
		default_to equal remain stand_at sit_at come_to come_in_at call name`)
	placingVerbs = newTable(`keep store host locate take_place hold park base go post land live sit meet run send save write deploy publish route happen track file log manage ship`)
	// mentalVerbs take a whole clause, whose values are not theirs.
	mentalVerbs = newTable(`know remember realise realize notice feel find mean think interested concerned worry excited impressed intrigued focus`)
	// topicLinks follow a feeling: "stressed about".
	topicLinks = newTable(`about with by over`)
	// lastingActivities describe a state even in the progressive.
	lastingActivities = newTable(`run pay take use earn charge make rent study get work sleep start open launch`)
	// tallies keep a running total in the perfect: "I've saved 900".
	tallies           = newTable(`save raise read write collect lose complete finish sell do watch visit spot try`)
	reportedFigures   = newTable(`come_in_at come_to weigh_in_at hit reach cross`)
	exclusiveMeasures = newTable(`weigh earn`)
	definites         = newTable(`the each every all`)
	// vagueNouns mean a different thing each time they are said.
	vagueNouns = newTable(`answer result problem question issue thing point idea reason goal key trick difference example case solution output
		input value total sum story scene character title topic text sentence word option rest part one other first last next error main final correct best only biggest real`)
	beginnings = newTable(`since as_of starting effective from_today from_now_on`)
	intensity  = newTable(`a_lot so_much very_much at_all anymore any_more too after_all these_days to_bits`)
	emphasis   = newTable(`really just actually honestly basically definitely absolutely totally truly very still btw fyi`)
)

// states maps a word to the set of states that exclude it.
var states = newGroups(`switch on off enabled disabled active inactive paused
	openness open closed shut resolved reopened
	health up down healthy degraded offline online broken fixed working failing passing green red
	progress pending done finished complete completed blocked cancelled canceled started delayed late delivered shipped
	payment paid unpaid overdue outstanding refunded
	approval approved rejected denied declined
	visibility public private
	availability available unavailable full empty vacant occupied
	obligation optional mandatory required compulsory
	lock locked unlocked
	permission allowed banned forbidden permitted prohibited`)

// products maps well-known names to what they are for. One takes another's place, and none is a town.
var products = newGroups(`editor vim neovim emacs vscode vs_code intellij sublime zed xcode pycharm
	database postgre postgres postgresql mysql mariadb sqlite mongodb mongo dynamodb oracle cassandra
	chat slack teams microsoft_teams discord mattermost
	tracker jira linear asana trello clickup basecamp
	cloud aws azure gcp google_cloud heroku digitalocean hetzner vercel netlify
	forge github gitlab bitbucket
	system windows linux macos mac ubuntu debian fedora arch
	phone iphone android pixel
	browser chrome firefox safari brave
	language python go rust java kotlin typescript javascript ruby
	framework react vue angular svelte django rails
	music spotify apple_music tidal deezer
	notes notion obsidian evernote confluence
	crm salesforce hubspot pipedrive
	ci jenkins circleci github_actions buildkite
	packages npm yarn pnpm
	monitoring datadog grafana new_relic splunk
	payments stripe paypal adyen
	runtime kubernetes docker nomad`)
