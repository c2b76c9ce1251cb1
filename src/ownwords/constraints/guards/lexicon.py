"""The words that the guards know. Add to a list, and its rules cover the new word."""


def _words(listing: str) -> frozenset[str]:
    """An underscore joins the words of a phrase."""
    return frozenset(entry.replace("_", " ") for entry in listing.split())


def _inflected(listing: str) -> frozenset[str]:
    """Each word with its regular endings. Non-words come out too, and match nothing."""
    forms = set()
    for word in _words(listing):
        stems = (word, word.removesuffix("e"), word + word[-1])
        forms |= {word, word + "s", word + "es", *(s + end for s in stems for end in ("ed", "ing"))}
        if word.endswith("y"):
            forms |= {word[:-1] + "ies", word[:-1] + "ied"}
    return frozenset(forms)


NEGATIONS = _words(
    """not n't never no none nobody no-one noone nothing nowhere neither nor cannot non hardly
    scarcely barely rarely seldom zero far_from anything_but yet_to dont doesnt didnt cant wont
    isnt arent wasnt werent hasnt havent hadnt couldnt wouldnt shouldnt"""
)
# Negative unless "a" comes first: few came, but a few came.
SCARCITY = _words("few little")
# They negate their own phrase, which may go as a whole.
NEGATIVE_PREPOSITIONS = _words("without instead_of rather_than unlike short_of free_of free_from")
# Cutting one of these from after a negation makes the denial a stronger one.
NEGATED_DEGREES = _words(
    """all every everyone everybody everything always only just merely simply necessarily entirely
    completely fully totally wholly exactly quite very too so much many often usually yet longer
    more less fewer later earlier one immediately directly officially publicly formally seriously
    enough both alone again anymore"""
)
NEGATED_LIMITS = _words("until till before because without unless than since for_long more_than")

MODALS = _words("may might could can ca would should must ought shall will wo 'd 'll")
HEDGES = _words(
    """allegedly reportedly supposedly purportedly apparently seemingly ostensibly presumably
    reputedly arguably possibly probably perhaps maybe likely unlikely potentially conceivably
    hopefully theoretically hypothetically ideally nominally almost nearly virtually practically
    partly partially mostly largely sometimes occasionally usually generally typically normally
    falsely wrongly wrongfully mistakenly erroneously incorrectly unsuccessfully jokingly formerly
    previously tentatively provisionally evidently in_theory in_principle on_paper in_part
    in_my_opinion in_my_view in_vain at_best at_worst all_but"""
)

NON_ASSERTING_ADJECTIVES = _words(
    """former ex onetime one-time erstwhile fake false bogus phony phoney counterfeit forged sham
    mock imitation replica toy artificial synthetic simulated fictional fictitious imaginary
    mythical pretend alleged suspected accused supposed purported reputed reported rumoured
    rumored presumed apparent so-called self-styled self-proclaimed self-described would-be
    aspiring wannabe potential possible probable likely unlikely prospective future hypothetical
    proposed planned intended expected projected predicted estimated attempted failed aborted
    abortive foiled botched threatened cancelled canceled unconfirmed unproven unverified
    unfounded disputed near virtual deputy vice assistant acting interim shadow honorary retired
    ousted deposed disgraced decoy dummy faux pseudo quasi anti"""
)
NON_ASSERTING = _inflected(
    """deny fail claim refuse decline allege accuse suspect pretend doubt dispute reject refute
    contest question dismiss hope wish want plan intend aim try attempt seek promise vow pledge
    threaten propose suggest recommend urge ask demand consider believe think suppose assume
    presume imagine dream fear worry expect predict forecast estimate speculate guess wonder argue
    insist contend maintain assert boast imply hint joke lie seem appear tend neglect forget avoid
    prevent stop cease quit forbid ban prohibit bar rumour rumor feel reckon hesitate"""
) | _words(
    """thought sought forgot forgotten forbade forbidden felt dreamt lying unable unwilling
    reluctant impossible untrue false unclear uncertain doubtful possible myth hoax allegation
    allegations speculation suspicion theory belief failure refusal denial"""
)

# Verbs that pass on what someone said without casting doubt on it.
ATTRIBUTIONS = _inflected(
    """say tell announce report state confirm reveal disclose add explain note write declare
    acknowledge admit concede show find stress emphasise emphasize recall observe remark comment
    inform tweet learn indicate reiterate conclude warn hear discover continue reply answer point
    proclaim testify unveil highlight mention"""
) | _words("said told wrote written shown found learnt heard")

# After these, `it` may stand for nothing: it rains, it takes years.
IMPERSONAL = _inflected(
    "be is was been 's rain snow take took seem appear look cost happen mean help"
)

UNRELIABLE = _words(
    "fake bogus forged false unconfirmed unverified discredited satirical hoax spoof"
)
# Pleased to announce that: as good as announcing it.
GLAD = _words("pleased proud delighted excited happy thrilled glad sad")
FACTS = _words("fact truth reality news result problem trouble point reason thing")
# The clauses that these introduce are taken as true.
FACTIVE_MARKS = _words("because although though whereas while after as")

CONDITIONS = _words(
    """if unless whether provided_that providing_that provided assuming supposing
    suppose as_long_as so_long_as in_case on_condition in_the_event subject_to depending_on
    contingent_on conditional_on barring pending except excluding apart_from other_than only_when
    only_after only_with only_once otherwise"""
)
# These set a condition when the main clause is an order or has a modal.
TIME_CONDITIONS = _words("when whenever once where wherever until till")

COMPARATORS = _words(
    """more_than less_than fewer_than greater_than higher_than lower_than older_than younger_than
    longer_than later_than earlier_than at_least at_most up_to as_many_as as_much_as as_few_as
    as_little_as as_high_as as_low_as close_to upwards_of in_excess_of just_over just_under over
    under above below about around approximately roughly nearly almost circa within minus negative
    maximum_of minimum_of average_of every up down top first last next past"""
)
TRAILING_COMPARATORS = _words(
    """or_more or_less or_fewer or_so or_older or_younger or_over or_under or_above or_below
    or_higher or_lower and_over and_under and_above and_older at_most at_least ago per each apiece
    a_day a_week a_month a_year an_hour a_minute a_share a_barrel a_head daily weekly monthly
    annually below_zero more less fewer"""
)
NUMBER_WORDS = _words(
    """one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty
    fifty sixty seventy eighty ninety half dozen hundred thousand million billion trillion"""
)
SCALES = _words("dozen hundred thousand million billion trillion bn m k mln lakh crore")
UNITS = _inflected(
    """% percent per_cent percentage_point basis_point point cent dollar euro pound yen yuan rupee
    franc peso second minute hour day week month year decade century time mile metre meter
    kilometre kilometer centimetre centimeter millimetre yard inch foot acre hectare gram kilogram
    milligram microgram kilo ounce ton tonne litre liter millilitre gallon pint barrel degree
    calorie watt megawatt volt byte gigabyte tablet dose teaspoon tablespoon cup mg mcg ml kg km
    cm mm lb oz mph gb mb am pm a.m. p.m."""
) | _words("feet")
CURRENCIES = _words("$ £ € ¥ us$ rs rs. usd eur gbp")

NAME_PREFIXES = _words(
    "new north south east west northern southern san santa los las saint st. fort mount port united"
)
SET_PHRASES = _words(
    """prime_minister attorney_general secretary_general chief_executive real_estate human_rights
    civil_war death_penalty middle_class high_school"""
)
COMPANY_SUFFIXES = _words("inc inc. corp corp. ltd ltd. co. plc llc")

# A statement about some or most is not one about all.
QUANTIFIERS = _words("most some certain half other either")
# `dozens of schools` may become `schools`.
AMOUNTS = _words("dozens hundreds thousands millions scores lots total number series group couple")
# Nouns that say little without their `of`.
PARTS = _words(
    """end start beginning middle top bottom edge part half third quarter rest majority minority
    number amount series couple lot pair variety range kind sort type lack loss absence shortage
    risk chance possibility threat percent cent % share portion fraction piece member result use
    front favour favor behalf spite terms charge thirds quarters fifth sixth eighth tenth"""
)
COPULAS = _words("be is are was were been being am 's 're 'm")
# Verbs and adjectives that are incomplete without the phrase that follows them.
NEED_A_PREPOSITION = _inflected(
    """put place lay depend rely consist belong refer lead result amount account deal cope comply
    focus base aim look call come go get take turn bring set link relate associate compare regard
    describe involve engage insist subject expose devote stem prevent partner ask apply"""
) | _words(
    """led dealt came went got took brought known responsible liable eligible similar equal prone
    dependent"""
)
NEED_AN_AMOUNT = _inflected("worth cost weigh last measure total")
NEED_A_MANNER = _inflected("do fare behave feel treat perform")
NEED_NO_OBJECT = _inflected(
    "win play fight perform sing eat drink celebrate vote read write"
) | _words("won fought sang ate")
DEGREES = _words("too enough less least more most as")
TIME_POINTERS = _words("this that these those last next every each all")
NEEDED_ADVERBS = _words("back away out off up down ahead forward apart aside")
