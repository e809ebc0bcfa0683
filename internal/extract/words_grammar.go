package extract

var closedClasses = map[class]string{
	determiner: `a an the this that these those each every some any no all both another either neither several many much most few`,
	possessive: `my our your his her its their 's whose`,
	preposition: `about above across after against along among around as at before behind below beside besides between beyond by
		despite down during except for from in inside into near of off on onto out outside over past per since through throughout
		till to toward towards under until up upon via with within without`,
	conjunction: `and but or nor so because although though while whereas if unless when whenever where whether which who whom
		that than cos coz cuz bc hence plus`,
	pronoun: `i we you he she it they there everyone everybody everything nobody someone somebody something anyone anything nothing`,
	adverb: `now just still also too always never often sometimes already ever even only very quite rather almost again anymore
		soon then here today yesterday tomorrow tonight maybe perhaps instead else yet once twice ago away somewhat kinda sorta
		nowadays anyway anyhow however therefore meanwhile otherwise thus indeed together pretty super btw fyi tbh imo please pls`,
	grammar: `not me us him them mine ours yours hers theirs myself ourselves yourself himself herself itself themselves what why
		how such own other others more less lot lots bit thing things stuff ones way able well back same etc`,
}

var auxiliaries = newGroups(`be am is are was were been being
	have has had
	do does did
	will shall
	can
	must
	should ought
	would
	could
	might may`)

var contractions = []struct{ ending, word string }{
	{"n't", "not"}, {"'m", "am"}, {"'re", "are"}, {"'ve", "have"}, {"'ll", "will"}, {"'d", "would"}, {"'s", "'s"},
}

var shortenedModals = map[string]string{"ca": "can", "wo": "will", "sha": "shall", "ai": "is"}

var hastySpellings = newGroups(`i'm im
	i've ive
	don't dont
	doesn't doesnt
	didn't didnt
	can't cant cannot
	won't wont
	isn't isnt
	aren't arent
	wasn't wasnt
	haven't havent
	hasn't hasnt
	that's thats
	what's whats
	she's shes
	he's hes
	they're theyre
	you're youre
	we've weve
	you u
	your ur
	favourite favorite fave fav
	colour color`)

var (
	articles     = newTable(`a an the`)
	firstPerson  = newTable(`i me my mine myself we us our ours ourselves`)
	secondPerson = newTable(`you your yours yourself y'all ya`)
	// companionLinks precede a name that is probably a person's.
	companionLinks  = newTable(`for with meet tell ask call marry date`)
	addressing      = newTable(`send write talk speak give forward escalate reply`)
	relativeOpeners = newTable(`that which who whom where when`)
	clefts          = newTable(`how when what where the_way the_only_way`)
	// extents are grammar words that change what a statement says.
	extents   = newTable(`no not once twice more less few many most all`)
	pastTimes = newTable(`last ago yesterday recently just once`)
	pauses    = newTable(`, ; : - – —`)
	// sentenceOpeners may precede a capital that is no name's.
	sentenceOpeners = newTable(`. ! ? : ; - – — • ( " “`)
	speakers        = newTable(`i we`)
	// objectOpeners cannot continue a noun phrase, so a word before one is a verb.
	objectOpeners = newTable(`a an the this that these those my our your his her its their me us him them it you some any all every
		everything anything something each up out off down how what why whether if`)
	questionWords = newTable(`what what's why how who whom whose which where when any anyone anybody anything thoughts ideas`)
	abbreviations = newTable(`mr mrs ms mx dr prof st mt vs approx e.g i.e jr sr rev capt sgt u.s`)
	titles        = newTable(`mr mrs ms mx miss dr doctor prof professor sir dame rev nurse coach captain aunt auntie uncle grandpa grandma`)
	acronyms      = newTable(`us it`)
	// namesLikeGrammar are given names that are also verbs or modals.
	namesLikeGrammar = newTable(`will mark bill rob pat sue grant chase drew rose hope jack ray wade dean chip`)
	notAdverbs       = newTable(`family daily weekly monthly yearly quarterly nightly hourly fortnightly early supply assembly belly jelly
		rally italy july lonely elderly friendly ugly curly butterfly anomaly monopoly`)
	// degreeAdverbs and slang open sentences, and are spelled like names there.
	degreeAdverbs = newTable(`highly mostly mainly really truly fully hardly barely nearly fairly deeply badly sadly gladly simply surely
		slowly quickly newly easily luckily happily strongly slightly largely partly widely`)
	slang      = newTable(`gonna wanna gotta dunno lemme gimme tryna imma ima y'all oof yikes meh phew ooh yum bummer kudos brb idk`)
	notGerunds = newTable(`morning evening spring string ceiling sibling pudding wedding herring sterling`)

	// clauseJoiners may stand between two clauses, and belong to neither.
	clauseJoiners = newTable(`and but so because cos coz cuz since though although while whereas plus yet then and_then and_so
		even_though as now_that bc`)
	// degrees begin with a joiner, and join nothing.
	degrees = newTable(`so_many so_much so_few so_little so_far so_long as_well as_much as_many`)
	// fillers change nothing about what a clause states.
	fillers = newTable(`really just actually still currently finally officially honestly basically definitely absolutely totally
		recently now already also always usually normally generally typically mostly mainly truly simply literally apparently
		obviously certainly genuinely completely entirely permanently successfully quite very pretty super kinda sorta even
		these_days nowadays at_the_moment right_now at_present for_now from_now_on going_forward at_last of_course in_fact btw fyi
		by_the_way as_well again lately unfortunately sadly happily thankfully luckily personally seriously properly fully only`)
	interjections = newTable(`oh ah aw aww awww hm hmm hmmm um uh er ugh wow woohoo woah whoa yay oops whoops hey hi hello hiya yo ok okay k
		yes yeah yep yup yea no nope nah sure right well so and but also plus anyway anyways alright cool great nice awesome
		thanks thank_you thx cheers please pls sorry lol haha hah omg gosh man dude btw fyi by_the_way honestly actually wait
		look listen see now then absolutely definitely exactly totally indeed agreed congrats congratulations bye goodbye
		good_morning good_night good_luck ping pong test noted certainly of_course no_worries no_problem hola danke merci gracias
		bonjour hallo ciao 你好 谢谢 好的 こんにちは ありがとう はい 안녕하세요 감사합니다 네 привет спасибо`)
	// preambles introduce a statement and are no part of it.
	preambles = newTable(`and but so also plus anyway btw fyi by_the_way for_the_record for_context for_reference just_so_you_know
		so_you_know as_you_know as_i_said as_i_mentioned like_i_said heads_up reminder_that reminder quick_reminder note_that
		please_note_that please_note remember_that please_remember_that please_remember bear_in_mind_that bear_in_mind
		keep_in_mind_that keep_in_mind do_not_forget_that do_not_forget you_should_know_that you_should_know just_a_reminder_that
		i_should_mention_that i_should_mention i_forgot_to_mention_that i_forgot_to_mention i_forgot_to_say did_i_mention
		now_that the_thing_is guess_what you_know to_be_honest tbh yeah oh ok okay well hey speaking_of_which though`)
)
