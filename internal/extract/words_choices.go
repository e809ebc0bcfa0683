package extract

// alternatives maps an option to the choice that it belongs to.
var alternatives = newGroups(`seat-position aisle window middle
	when morning afternoon evening night lunchtime
	hot-drink tea coffee
	shade dark light
	unit-system metric imperial celsius fahrenheit
	length-of-text short long
	register formal casual
	medium email phone text slack whatsapp post letter chat
	indent tab space
	layout bullet prose table slide memo spreadsheet pdf
	spelling british american
	transport train plane bus car bike tram walk
	venue remote office
	book-format paperback hardback ebook audiobook kindle
	payment cash card
	doneness rare medium well-done
	heat mild spicy
	tongue english french german spanish italian portuguese dutch japanese chinese`)

// optionWords maps other words for an option to the one that alternatives lists.
var optionWords = newGroups(`short brief concise terse succinct shorter quick
	long detailed thorough lengthy verbose longer in-depth
	casual informal chatty relaxed
	phone call calls ring
	email emails e-mail
	text texts sms texting
	prose paragraph paragraphs
	bullet bullets bulleted
	slide deck slides
	plane fly flying flight flights
	bike cycle cycling
	car drive driving
	remote remotely
	morning early mornings`)

var (
	// deliverables are what a standing request is usually about.
	deliverables = newTable(`answers replies responses explanations summaries units updates reports emails messages reminders spelling tone format`)
	servings     = newTable(`tea coffee steak egg toast curry whisky martini latte`)
	additives    = newTable(`milk cream sugar lemon honey`)
	choosing     = newTable(`best better preference preferred`)
	choiceWords  = newTable(`prefer want like suit better best person only contact use keep give send book switch rather thing first
		work`)
	purposes   = newTable(`for`)
	rejections = newTable(`instead_of rather_than over than not`)
)

// Words by which two settings are compared.
var (
	paying = newTable(`pay cost charge spend`)
	// generalVerbs say little about which measure of a thing is meant.
	generalVerbs = newTable(`use do aim take need require allow give offer set hold see try put work manage provide promise want look say show read hit reach wear
		average`)
	// accumulating verbs take many objects at once, so "now" adds one.
	accumulating = newTable(`like love enjoy speak play own know collect support accept integrate offer sell include cover follow teach grow read watch eat ship deliver serve stock
		be_allergic be_intolerant be_afraid be_good be_fluent`)
	// settledVerbs tie someone to one tool, place or supplier at a time.
	settledVerbs = newTable(`use work train bank shop play stay drive ride study host deploy buy order see rent insure store track write`)
	// classNouns say what kind of thing a name or a modifier is, so "the Pro plan" is "Pro".
	classNouns = newTable(`plan tier service server team project account deal contract meeting appointment session class list system app job policy membership subscription bill budget
		lesson`)
	// measureNouns name the value itself, so "the demo date" is "the demo".
	measureNouns = topicOfWords(`deadline date price dose length duration size count number amount rate slot location venue version
		goal target limit level window period threshold person name`)
	aims       = newTable(`target goal ideal`)
	bounds     = newTable(`limit target goal cap maximum minimum`)
	groupNouns = newTable(`team_of family_of household_of staff_of collection_of`)
	periods    = topicOfWords("week month year hour morning evening night quarter")
)
