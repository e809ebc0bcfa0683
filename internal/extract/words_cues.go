package extract

const praiseWords = `glad happy excited exciting thrilled stoked proud grateful thankful lucky great good nice cool awesome amazing wonderful
	fantastic lovely beautiful fun funny cute incredible inspiring inspired inspire rewarding important helpful useful interesting tough
	hard easy true best better special perfect joy journey motivate motivation encouragement positive stunning gorgeous refreshing
	crucial essential vital priceless powerful magical fascinating impressive brilliant excellent terrific adorable sweet unreal epic
	relaxing calming peaceful therapeutic fulfilling satisfying enjoyable intense crazy wild friendly classic blast`

// What a clause does besides asserting.
var (
	conditions = newTable(`if unless suppose supposing assuming assume imagine hypothetically in_case what_if whether let_us_say say_i say_we
		provided_that in_theory were_i were_we should_i should_we`)
	// fictions make the rest of their paragraph make-believe.
	fictions = newTable(`pretend imagine suppose hypothetically hypothetical roleplay role-play role_play let_us_say let_us_assume act_as
		you_are_a you_are_an in_my_dream i_dream_that i_dreamt i_dreamed_i i_had_a_dream thought_experiment for_the_sake_of_argument
		in_character from_the_perspective_of from_the_point_of_view translate proofread paraphrase rephrase a_scenario`)
	inventions = newTable(`novel story screenplay script fanfic fanfiction fantasy daydream dream nightmare poem simulation`)
	authoring  = newTable(`write use explore describe include cover focus want need try have`)
	// stalling holds the line, or tries it.
	stalling = newTable(`testing test check mic sec second moment minute min mo tick hold hang gimme give wait`)
	doubts   = newTable(`maybe perhaps possibly probably hopefully someday some_day one_day at_some_point ideally supposedly allegedly
		rumour rumor proposal not_sure unsure tempted in_an_ideal_world almost_quit nearly_quit i_almost i_nearly we_almost we_nearly fingers_crossed talk_of talk_about_moving just_kidding`)
	hedges = newTable(`i_think i_believe i_guess i_suppose i_feel_like i_reckon i_bet it_seems it_sounds it_looks_like`)
	// authorities are sources whose word is taken.
	authorities = newTable(`scale doctor dr gp vet dentist nurse physio optician surgeon consultant test result letter dashboard log report
		bank landlord payslip contract lease invoice bill meter app scan passport certificate census deed email ticket config hr finance school mechanic coach teacher boss manager`)
	// standingOrders turn a request into a lasting preference.
	standingOrders = newTable(`always never from_now_on going_forward in_future in_the_future from_here_on by_default every_time whenever
		call_me address_me refer_to_me no_more anymore`)
	encouragements = newTable(`give_up forget mind stop remember believe stay be lose underestimate know feel hurt help try make_sure keep_going`)
	lastingOrders  = newTable(`from_now_on going_forward in_future from_here_on by_default`)
	wouldRather    = newTable(`would_rather would_much_rather would_prefer`)
	accordingTo    = newTable(`according_to`)
	reasons        = newTable(`because since as cos coz cuz but though although bc`)
	// pastings announce someone else's text.
	pastings = newTable(`following below this_text this_email this_message this_article this_story this_passage from_my wrote writes`)
	// dependents open a remark that cannot be read without the clause before it.
	dependents     = newTable(`it they which who that this he she`)
	foreignGrammar = newTable(`ich bin ist und nicht mein meine wir der das ein eine habe je suis est les une mon ma nous dans avec
		yo soy es el los una mi mis en y con que tengo vivo eu sou meu minha não em uma io sono il mio mia che di ik het een mijn niet
		jag är och jeg og jest nie się`)
	drafting   = newTable(`draft write make post send need i_need we_need`)
	announcing = newTable(`saying saying_that announcing announcing_that explaining explaining_that to_say to_say_that`)
	// tags close a statement and put it in doubt.
	tags = newTable(`right correct true yes yeah yep ok okay eh huh innit remember agree think mean`)
	// relays carry a statement inside a request: "tell her that …".
	relays = newTable(`put announce tell remind let note remember mention record log add explain know`)

	changes = newTable(`now nowadays these_days from_now_on going_forward from_here_on instead anymore any_more no_longer as_of effective
		my_new our_new the_new newly updated latest down_to up_from down_from at_last finally officially henceforth from_today from_next
		changed_my_mind since ever_since back_to back_in back_on after_all 's_new`)
	corrections = newTable(`correction actually oops whoops my_mistake my_bad typo i_said wrong_number i_meant meant_to_say i_misspoke misspelled misspelt misread misremembered
		scratch_that scratch_the strike_that ignore_what ignore_that ignore_the ignore_my disregard forget_what turns_out
		was_wrong were_wrong it_wrong you_wrong that_wrong date_wrong name_wrong number_wrong time_wrong day_wrong figure_wrong address_wrong the_wrong mixed_up muddled miscounted miscalculated mistyped to_correct
		i_stand_corrected on_second_thought change_of_plan changed_my_mind i_lied was_mistaken double-checked rechecked remeasured the_correct`)
	// weakCorrections are as often mere emphasis, and reach no further than their own clause.
	weakCorrections = newTable(`actually turns_out`)
	// revisions introduce a whole corrected statement.
	revisions = newTable(`i_meant i_meant_to_say i_meant_that turns_out it_turns_out it_turns_out_that turns_out_that correction oops sorry`)
	wrongness = newTable(`wrong mistake scratch ignore disregard`)
	// correctedTopics precede the thing that a correction is about.
	correctedTopics = newTable(`misspelled wrong_about wrong_on mistake_on mistake_about mistake_with correction_on correction_to correction_about
		scratch ignore disregard update_on mixed_up misread remeasured rechecked double-checked checked wrong typo_in typo_on about`)
	// notices announce that what follows has changed.
	notices   = newTable(`update an_update quick_update small_update change_of new_policy new_rule new_plan reorg promotion promoted got_a_raise pay_rise price_rise extension`)
	additions = newTable(`also as_well another a_second my_second our_second additional additionally extra in_addition on_the_side on_top_of alongside besides
		part-time side_job side_gig moonlight`)
	// temporary marks an exception, which leaves the usual state standing.
	temporary = newTable(`this_week this_weekend next_week today tonight tomorrow just_this this_once this_time temporarily for_the_week
		for_the_weekend for_the_summer for_a_week for_a_few for_a_couple for_the_day on_holiday on_vacation sometimes occasionally
		one-off for_today while_i while_we while_she while_he this_morning this_afternoon this_evening this_trip for_the_month for_a_month
		overnight`)
	bygones    = newTable(`used_to formerly previously originally back_then at_the_time as_a_kid as_a_child growing_up when_i_was`)
	lastingEnd = newTable(`no_longer anymore any_more any_longer no_more`)
	negations  = newTable(`not never no_longer`)
	// substitutions precede the value that gave way.
	substitutions = newTable(`instead_of rather_than in_place_of ,_not and_not take_over_from replacing`)

	praise = newTable(praiseWords)
	// pleasantries say nothing worth remembering by themselves.
	pleasantries = newTable(praiseWords, `sorry sure curious interested agree appreciate thank hear sound seem look feel like enjoy know think see
		get go make take keep give come mean say tell let try help want need hope wait talk chat share idea tip advice suggestion
		recommendation question answer point sense time day week life world moment experience support difference kind sort type little big
		real new one long first next last start stay work use check understand remember forget mind care matter happen put find bring
		show learn info information detail option example thought feeling people stuff guy friend luck news word busy ready welcome awhile
		continue explore catch later pic photo picture plenty right fine ok okay key love`)
	// chatter opens a remark about the conversation.
	chatter = newTable(`thanks thank_you thank_goodness congrats congratulations here_is here_are speaking_of talking_of sounds looks_like seems
		that_sounds that_is that_was that_must that_seems that_looks that_makes this_sounds this_looks it_sounds it_seems it_must it_looks
		good_luck good_to nice_to great_to glad_to glad sorry_to sorry_for hope bet since_we_last a_lot_has a_lot_is a_lot_'s we_last back_to_my back_to_the i_can_not_decide long_time can_not_wait let_us let_me
		i_did_not_know i_did_not_realize i_did_not_realise i_never_knew i_never_thought i_do_not_know i_can_not_wait i_can_not_believe
		i_can_see i_can_imagine i_have_heard i_have_a_question i_have_another_question i_have_never_thought i_had_not_thought`)
	// reactions are what a speaker says in answer to the listener, beginning at the verb.
	reactions = newTable(`be_glad be_so_glad be_sure be_happy_to be_happy_you be_happy_that be_curious be_sorry be_so_sorry be_all_set be_off_to
		be_grateful_for_your be_here have_no_idea feel_like feel_that mean understand agree appreciate see_what see_how see_that get_that
		get_it know_what know_how know_that know_it like_the_idea love_the_idea like_how love_how love_that like_that like_the_sound
		love_the_sound believe_that believe_in be_excited_to excited_to be_down_to like_the_direction like_your love_your apologize apologise`)
	// pointers refer to something that only the conversation shows.
	pointers = newTable(`this that these those such`)
	// boilerplate marks what an assistant says about itself and its answer.
	boilerplate = newTable(`as_an_ai language_model here_is here_are let_me feel_free happy_to glad_to i_hope hope_this i_apologize
		i_apologise sorry unfortunately recommend suggest consider tip should might could would may try make_sure be_sure important
		generally typically usually often for_example such_as user customer_said congratulations`)
)

// Words of feeling, which begin at the verb.
var (
	liking = newTable(`like love enjoy adore fancy be_into be_fond_of be_keen_on be_a_fan_of be_a_big_fan_of be_a_huge_fan_of be_obsessed_with
		be_crazy_about be_mad_about be_hooked_on be_addicted_to be_in_love_with come_round_to come_around_to get_into warm_to
		fall_in_love_with grow_to_love grow_to_like come_to_love start_to_like start_like start_love start_enjoy`)
	disliking   = newTable(`hate dislike detest loathe despise dread be_sick_of be_tired_of be_fed_up_with be_bored_of go_off go_right_off`)
	repelling   = newTable(`bore_me disgust_me annoy_me repulse_me revolt_me gross_me_out put_me_off do_nothing_for_me`)
	winningOver = newTable(`grow_on_me win_me_over`)
	repellent   = newTable(`boring dull tedious unbearable disgusting gross revolting awful annoying`)
	// tolerating expresses dislike when it is negated.
	tolerating = newTable(`stand bear handle stomach abide care_for`)
	preferring = newTable(`prefer rather favour favor suit want like`)
)
