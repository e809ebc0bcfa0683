package extract

var (
	formers      = newTable(`old former previous ex last`)
	contextWords = newTable(`it them this that these those him there`)
	acquisitions = newTable(`buy get adopt join start sign_up subscribe enrol enroll take_up book switch move order rent`)
	demises      = newTable(`die come_off split_up break_up pass_away close_down shut_down expire fold disband fall_through be_over`)
	// mishaps end a commitment, but only befall a possession: "I dropped my phone".
	mishaps      = newTable(`drop stop kick dump remove`)
	commitments  = newTable(`job role position company team club band gym course class membership subscription plan habit school university shop business`)
	forever      = newTable(`for_good indefinitely permanently`)
	partingVerbs = newTable(`give_up give_back give_away let_go pack_in shut_down turn_off switch_off pay_off`)
	overNow      = newTable(`be_over be_history be_no_more go`)
	exceptions   = newTable(`except apart_from as_much as_often as_frequently`)
	resignations = newTable(`resign retire`)
	// afterthoughts begin the part of an ending that says when or why, not what.
	afterthoughts   = newTable(`after because since last to ago`)
	endingNoise     = newTable(`old be have do use need own for_good indefinitely altogether entirely anymore longer membership subscription ago`)
	resumptions     = newTable(`again back resume restart rejoin`)
	exchanges       = newTable(`rename replace swap trade exchange ditch drop`)
	upOrDownFrom    = newTable(`up_from down_from`)
	preferenceLinks = newTable(`over to than`)
)
