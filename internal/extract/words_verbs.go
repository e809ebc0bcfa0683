package extract

// regularVerbs are inflected by rule. An unlisted word that ends in -ed or -ing is taken for a verb too.
const regularVerbs = `abandon accept access accompany achieve acquire act adapt add address adjust administer admire admit adopt
	adore advertise advise affect afford agree aim alert allocate allow amend analyse analyze announce annoy answer apologise
	apologize appear apply appoint appreciate approve archive argue arrange arrive ask assess assign assist assume attach attend
	audit authorise authorize automate avoid bake ban bank base believe belong bike bill block board book boost borrow bother
	bounce brainstorm brew browse bump cache calculate call camp cancel cap care carry cause celebrate chair change charge chat
	check claim clarify clean clear click climb close coach code collect combine come comment commit commute compare compete
	compile complain complete compose configure confirm connect consider consist contact contain continue contribute control
	convert cook coordinate copy correct count cover crash crave create cross cycle dance date decide decline decrease dedicate
	default define delay delete deliver depart depend deploy deprecate describe deserve design despise detest develop diagnose
	die direct disable disagree discontinue discover discuss dislike ditch divorce donate double downgrade download downsize
	draft dread dream dress drop dump earn edit elaborate email emigrate employ enable encourage end engage enjoy enrol enroll
	ensure enter equal escalate estimate evaluate exceed exercise exist expand expect experience expire explain explore export
	expose express extend face fail fancy favour favor fear feature fetch figure file fill finish fire fix flip focus follow
	format foster found freelance fund gain garden gather generate graduate grab guess guide halve hand handle happen hate head
	help hike hire hope host hunt identify ignore imagine implement import improve include increase inform inherit inspire
	install insist integrate intend interview introduce invest invite invoice involve jog join jump kick kill knit lack land last
	launch learn lease lift like limit link list listen live load loathe locate lock log look love lower mail maintain manage mark
	marry match matter measure meditate mention mentor merge migrate mind miss model monitor motivate move name need negotiate
	note notice notify offer open operate opt order organise organize outline owe own pack page paint park participate pass
	pause perform permit phone pick pin place plan plant play point post postpone practice practise pray prefer prepare prescribe
	present pretend prevent print process produce promise promote propose protect prove provide publish pull purchase pursue push
	qualify raise rank rate reach react realise realize reassign rebook rebrand recall receive reckon recommend record recover
	reduce refer refinance refresh refund refuse register reject relax release relocate rely remain remember remind remove rename
	renew rent repair repeat rephrase replace reply report represent request require reschedule rescue research reserve reset
	reside resign resolve respond rest restart restore resume retain retire retry return revert review revise roll rotate route
	sail save scale scan scare schedule score scrap scratch search seem select separate serve settle share shift ship shop shorten
	sign simulate skate sketch ski skip slip smell smoke solve sort sound specialise specialize sponsor start state stay step
	stop store stream struggle study submit subscribe succeed suffer suggest suit summarise summarize supervise supply support
	suppose surf survive suspend swap switch sync talk target taste tend terminate test text thank slash tighten widen rip exhaust bore tidy total touch track trade
	train transfer transition translate travel treat trigger trim trust try turn tutor type uninstall unsubscribe service disgust repulse revolt elect demolish deactivate decommission rehome update upgrade
	upload use validate value vape verify visit volunteer vote wait walk want warn wash watch weigh welcome wish wonder work worry
		sew nap flag proof invest stock carve cite dine fish heat lecture lodge paddle preach row weld
	average bench span spot major retime resize`

var (
	// nounLikeVerbs are more often nouns, and yield to any other verb of their clause.
	nounLikeVerbs = newTable(`access act address alert answer archive audit ban bank base bike bill block board book break build cache call camp
		cap care chair change charge chat check claim coach code comment commit commute contact control copy count cover crash cycle
		dance date deal default delay deploy design download draft dream dress drink drive email end estimate exercise experience export
		face feature feed figure file fire fix focus format fund garden guide hand head help hike hire host import interview invite invoice
		launch lead lease leave lift limit link list load lock log mail mark match mentor merge mind model monitor name note notice offer order
		pack page paint park pass phone place plan plant point post practice present print process purchase rank rate record refund
		release rent repair repeat reply report request research reset rest restart retry return review ride ring route scale scan
		schedule score search share shift ship shop show sign sleep sound state step stop store stream study supply support switch sync
		talk target taste test text total track trade train transfer travel trigger tutor type update upgrade upload value visit
		volunteer vote walk wash watch wind work nap flag proof stock fish heat lecture lodge row average bench span service`)
	// diaryVerbs open a statement whose "I" was left out, where other verbs would open a request.
	diaryVerbs = newTable(`love hate prefer live work adore own weigh drive`)

	changeVerbs = newTable(`move relocate emigrate switch change swap bump raise lower increase decrease reduce cut drop extend shorten
		push shift reschedule postpone delay rebook bring_forward rename rebrand upgrade downgrade update migrate transfer reassign
		promote become replace double halve grow shrink rise fall jump slip climb revise amend correct scale trim flip convert
		go_up go_down come_down put_up put_back pull_forward roll_back revert take_over hand_over turn reset bring set tighten widen upped hike slash lift boost knock
		retime resize`)
	// alterations tell of a change even with no new value given.
	alterations = newTable(`change move switch swap update reschedule rebook promote transfer revise rename upgrade relocate replace postpone raise lower`)
	// lightStarts, in the past, say that the verb after them was done.
	lightStarts = newTable(`have_to manage_to end_up agree_to`)
	skills      = newTable(`speak play swim drive eat drink cook read write code ride sing afford tolerate`)
	abilities   = newTable(`can`)
	// endingVerbs end whatever their object is.
	endingVerbs = newTable(`quit stop cancel give_up sell drop ditch scrap abandon resign resign_from retire retire_from discontinue uninstall
		unsubscribe_from come_off go_off get_rid_of give_away pack_in wind_up wind_down shut_down close_down step_down_from step_down_as
		drop_out_of pull_out_of withdraw_from move_out_of move_away_from move_off migrate_off break_up_with split_up_with split_from
		divorce cut_out pay_off deprecate sunset terminate trade_in leave kick phase_out
		do_away_with part_ways_with be_done_with be_off hand_back call_off remove abolish axe dump pause rip_out close
		give_up_on go_right_off rehome cash_out delete deactivate decommission outgrow grow_out_of recover_from lose_interest_in step_back_from
		write_off`)
	speechVerbs = newTable(`say tell claim reckon insist announce mention swear write text think believe argue suggest joke shout ask
		hear recommend wonder assume expect suspect predict propose`)
	// wishVerbs take something that has not happened.
	wishVerbs = newTable(`wish hope wonder dream imagine suppose pretend consider contemplate debate fantasise fantasize daydream guess bet
		think_about think_of toy_with flirt_with lean_towards tempt mull doubt ask look_for look_forward look_into look_to
		would_like would_love want_to_know want_to_ask need_help need_advice need_some need_to_know try_to_decide try_to_find
		try_to_figure try_to_think try_to_remember try_to_understand`)
	planVerbs = newTable(`plan_to plan_on go_to intend_to want_to aim_to need_to have_to try_to mean_to decide_to apply_for apply_to gonna wanna`)
	// findingVerbs are how an agent reports its own work.
	findingVerbs = newTable(`find discover confirm verify check measure notice identify trace fix deploy book cancel create update change
		move merge restart roll_back send file open close order refund schedule reschedule set run test rename delete remove add raise
		lower bump migrate upgrade install assign complete finish`)
)
