package extract

var numberWords = map[string]string{
	"zero": "0", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9",
	"ten": "10", "eleven": "11", "twelve": "12", "thirteen": "13", "fourteen": "14", "fifteen": "15", "sixteen": "16",
	"seventeen": "17", "eighteen": "18", "nineteen": "19", "twenty": "20", "thirty": "30", "forty": "40", "fifty": "50",
	"sixty": "60", "seventy": "70", "eighty": "80", "ninety": "90", "twenty-five": "25", "forty-five": "45",
}

// units maps a unit to the kind of value that it measures.
var units = newGroups(`duration ms millisecond s sec second min minute h hr hour day night week wk fortnight month year yr
	weight kg kilo kilogram g gram lb lbs pound stone tonne ton oz ounce
	dose mg mcg milligram microgram iu ml
	length mm cm m km metre meter kilometre kilometer mile inch foot ft yard
	size kb mb gb tb kib mib gib byte gig gigabyte megabyte terabyte
	volume l litre liter gallon
	percentage % percent pct
	temperature ° °c °f degree
	amount dollar euro quid buck usd eur gbp yen rupee franc krona kroner cent pence`)

var (
	months = newTable(`january february march april may june july august september october november december
		jan feb apr jun jul aug sep sept oct nov dec`)
	weekdays         = newTable(`monday tuesday wednesday thursday friday saturday sunday weekday weekend tue tues thu thur thurs fri`)
	dayParts         = newTable(`morning afternoon evening night lunchtime`)
	weeksOfMonth     = newTable(`first second third fourth last other`)
	ofTheMonth       = newTable(`of_the_month of_each_month of_every_month`)
	seasonally       = newTable(`in_summer in_winter`)
	meridiems        = newTable(`am pm a.m p.m o'clock`)
	timePrepositions = newTable(`at until till`)
	frequencies      = newTable(`hourly weekly fortnightly biweekly monthly quarterly yearly annually once_a twice_a every_other`)
	rates            = newTable(`a_day a_night a_week a_month a_year`)
	multipliers      = newTable(`hundred thousand million billion grand k dozen`)
	unitQualifiers   = newTable(`working business calendar full whole square cubic`)
	timeWords        = newTable(`today yesterday tomorrow tonight morning afternoon evening night day week weekend month year quarter spring summer
		autumn fall winter last next this every each ago daily nightly sharp earlier later recently moment time couple few`)
	// labels name the number that follows them.
	labels = newTable(`port size version room floor level gate platform flat unit apartment suite seat desk locker extension ext grade year tier
		number no bay dock shed aisle shelf stage phase step page chapter plot ward line route terminal build release sprint week`)
	nameJoiners = newTable(`of & de van von der da del la le`)
	// approximations may stand before a value without changing what it measures.
	approximations = newTable(`about around roughly approximately approx nearly almost only exactly just some like`)
)

var (
	// adjectives are those that no suffix gives away. Some have a capital, and could be taken for names.
	adjectives = newTable(`english scottish welsh irish british american canadian australian french german dutch belgian swiss austrian
		spanish portuguese italian greek polish czech hungarian romanian russian ukrainian swedish danish norwegian finnish turkish
		indian pakistani chinese japanese korean vietnamese thai filipino mexican brazilian nigerian kenyan egyptian african asian european
		catholic protestant muslim jewish hindu sikh buddhist ooo awol wfh mia dead ill sick busy dull old weak strong secret safe wrong slow
		fast stale empty clean messy small large huge tiny cheap quiet`)
	// tongues and gradings are attributes whose very value is an adjective.
	tongues  = newTable(`language nationality cuisine food subject locale`)
	gradings = newTable(`status priority severity level`)
)
