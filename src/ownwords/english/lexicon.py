"""The properties of English words. `lexicon.txt` says which lemma has which."""

from pathlib import Path

from ownwords.text.lexicon import read_lexicon


def _regular_forms(lemma: str) -> set[str]:
    """Every ending on every stem. Most of the wrong ones are not words, and match nothing."""
    stems = (lemma, lemma.removesuffix("e"), lemma + lemma[-1])
    forms = {lemma + "s", lemma + "es", *(stem + end for stem in stems for end in ("ed", "ing"))}
    return forms | {lemma[:-1] + end for end in ("ies", "ied") if lemma.endswith("y")}


WORDS_WITH = read_lexicon(Path(__file__).with_suffix(".txt"), _regular_forms)

# What is denied
NEGATION = WORDS_WITH["negation"]
SCARCITY = WORDS_WITH["scarcity"]  # negative unless "a" comes first: few came, a few came
NEGATIVE_PREPOSITION = WORDS_WITH["negative_preposition"]  # negates its own phrase
NEGATED_DEGREE = WORDS_WITH["negated_degree"]  # a denial is stronger without it
NEGATED_LIMIT = WORDS_WITH["negated_limit"]  # not until Friday

# What is doubted, reported or conditional
MODAL = WORDS_WITH["modal"]
HEDGE = WORDS_WITH["hedge"]
HEARSAY = WORDS_WITH["hearsay"]  # a hedge that stands for a source
NON_ASSERTING = WORDS_WITH["non_asserting"]  # what follows is not taken as true
PRIVATIVE = WORDS_WITH["privative"]  # a fake doctor is no doctor
CONTRIBUTION = WORDS_WITH["contribution"]  # a proposed method is a method all the same
INVESTIGATION = WORDS_WITH["investigation"]  # and a prospective study is a study
ATTRIBUTION = WORDS_WITH["attribution"]  # passes on what was said, and casts no doubt on it
REVEALING = WORDS_WITH["revealing"]  # we can reveal that
EVIDENTIAL = WORDS_WITH["evidential"]  # an attribution that takes what follows as established
IMPARTIAL_SOURCE = WORDS_WITH["impartial_source"]  # has no stake in what it says
NEUTRAL_MODIFIER = WORDS_WITH["neutral_modifier"]  # casts no doubt on a source
GLAD = WORDS_WITH["glad"]  # pleased to announce is as good as announcing
FACT = WORDS_WITH["fact"]  # the truth is that
NOTING = WORDS_WITH["noting"]  # it should be noted that; I want to stress that
FRAME = WORDS_WITH["frame"]  # takes its clause as true: you will notice that
IMPLICATIVE = WORDS_WITH["implicative"]  # takes its infinitive as done, or to be done
FACTIVE_MARK = WORDS_WITH["factive_mark"]  # its clause is taken as true
CONDITION = WORDS_WITH["condition"]
CONCESSIVE = WORDS_WITH["concessive"]  # what it qualifies holds with or without it
CONDITION_OR_VERB = WORDS_WITH["condition_or_verb"]
TIME_CONDITION = WORDS_WITH["time_condition"]  # a condition in an order, or beside a modal

# Quantities and names
NUMBER = WORDS_WITH["number"]
SCALE = WORDS_WITH["scale"]
UNIT = WORDS_WITH["unit"]
CURRENCY = WORDS_WITH["currency"]
COMPARATOR = WORDS_WITH["comparator"]  # at least 4
TRAILING_COMPARATOR = WORDS_WITH["trailing_comparator"]  # 4 or more
RANGE_LINK = WORDS_WITH["range_link"]  # 5 to 10
QUANTIFIER = WORDS_WITH["quantifier"]  # a statement about some is not one about all
UNIVERSAL = WORDS_WITH["universal"]  # its claim grows as its noun's description shrinks
ORNAMENT = WORDS_WITH["ornament"]  # does not narrow a claim
DAMNING = WORDS_WITH["damning"]  # without it, a complaint reads as a plain fact
RANKING = WORDS_WITH["ranking"]  # like a superlative
AMOUNT = WORDS_WITH["amount"]  # "dozens of schools" may become "schools"
TRANSPARENT = WORDS_WITH["transparent"]  # the city of Leeds is Leeds
RELATIONAL = WORDS_WITH["relational"]  # the sister of the mayor is someone else
NAME_PREFIX = WORDS_WITH["name_prefix"]
COMPANY_SUFFIX = WORDS_WITH["company_suffix"]
SET_PHRASE = WORDS_WITH["set_phrase"]

# What a word needs, or can do without
NEEDS_OF = WORDS_WITH["needs_of"]  # the end of May
NEEDS_PREPOSITION = WORDS_WITH["needs_preposition"]  # depends on rain
NEEDS_SECOND_COMPLEMENT = WORDS_WITH["needs_second_complement"]  # put it there
NEEDS_AMOUNT = WORDS_WITH["needs_amount"]
NEEDS_MANNER = WORDS_WITH["needs_manner"]
NEEDS_NO_OBJECT = WORDS_WITH["needs_no_object"]
SAYS_LITTLE = WORDS_WITH["says_little"]  # without its adjective: a terrible idea
LIGHT_VERB = WORDS_WITH["light_verb"]  # leaves the sense to its object: had a bad year
NEEDS_TWO = WORDS_WITH["needs_two"]
IMPERSONAL = WORDS_WITH["impersonal"]  # its "it" may stand for nothing: it takes years
DEGREE = WORDS_WITH["degree"]
TIME_POINTER = WORDS_WITH["time_pointer"]  # last year
DIRECTION = WORDS_WITH["direction"]  # came back

# Closed classes
ARTICLE = WORDS_WITH["article"]
DEMONSTRATIVE = WORDS_WITH["demonstrative"]
COPULA = WORDS_WITH["copula"]
PLURAL_VERB = WORDS_WITH["plural_verb"]
PLAIN_JOINER = WORDS_WITH["plain_joiner"]  # both sides are asserted
CONTRAST = WORDS_WITH["contrast"]
ALTERNATIVE = WORDS_WITH["alternative"]
FUNCTION_WORD = WORDS_WITH["function_word"]  # is not counted as content
CLAUSE_START = WORDS_WITH["clause_start"]  # where a run with no punctuation is best split

# Reference
SUBJECT_PRONOUN = WORDS_WITH["subject_pronoun"]
FIRST_PERSON = WORDS_WITH["first_person"]
PERSON_PRONOUN = WORDS_WITH["person_pronoun"]
PLURAL_PRONOUN = WORDS_WITH["plural_pronoun"]
THING_PRONOUN = WORDS_WITH["thing_pronoun"]
SHARE = WORDS_WITH["share"]  # with no noun, it counts what came before: several were hurt
REMAINDER = WORDS_WITH["remainder"]  # is set against what came before: the rest, another man
FOLLOWS_ON = WORDS_WITH["follows_on"]  # at the start, it leans on the sentence before
PERSON = WORDS_WITH["person"]
ORGANISATION = WORDS_WITH["organisation"]
POLITY = WORDS_WITH["polity"]
DUMMY_SUBJECT = WORDS_WITH["dummy_subject"]  # its "it" never points back: it rains

# Speech
TITLE = WORDS_WITH["title"]
QUESTION_TAG = WORDS_WITH["question_tag"]
QUESTION_AUXILIARY = WORDS_WITH["question_auxiliary"]  # starts a question, as a copula does
SWEEPING = WORDS_WITH["sweeping"]  # anything, everyone
SINGLING_OUT = WORDS_WITH["singling_out"]
KIND = WORDS_WITH["kind"]
PORTION = WORDS_WITH["portion"]  # a cup of tea
GREETING = WORDS_WITH["greeting"]
FILLER = WORDS_WITH["filler"]  # anywhere that commas set it off
INNER_FILLER = WORDS_WITH["inner_filler"]  # not at the end of a sentence
OPENING_FILLER = WORDS_WITH["opening_filler"]  # only at the start
NEVER_DOUBLED = WORDS_WITH["never_doubled"]  # said twice, it is a stumble
NO_COMMA_AFTER = WORDS_WITH["no_comma_after"]
NO_COMMA_BEFORE = WORDS_WITH["no_comma_before"]
SENTENCE_OPENER = WORDS_WITH["sentence_opener"]  # its capital cannot be a name's

# Documents
HEADS_REFERENCES = WORDS_WITH["heads_references"]  # as the last word of a heading
PREAMBLE = WORDS_WITH["preamble"]  # as the last word of a label, it names no speaker or subject
LINKING = WORDS_WITH["linking"]  # likelier after a name in code than after a first word
AFTER_CLOCK = WORDS_WITH["after_clock"]  # a day or a time zone: 7 p.m. Friday
MONTH = WORDS_WITH["month"]
POINTS_AHEAD = WORDS_WITH["points_ahead"]  # at the code or table that comes next
REPLYING = WORDS_WITH["replying"]  # as an order, it may quote the very words to give

# Line breaks
LEANS_FORWARD = WORDS_WITH["leans_forward"]  # no line should end with it
JOINS_CLAUSES = WORDS_WITH["joins_clauses"]
STARTS_PHRASE = WORDS_WITH["starts_phrase"]
