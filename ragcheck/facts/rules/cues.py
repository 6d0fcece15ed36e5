"""Wordings that show what sort of thing a clause says, in Korean, English and Russian."""

import re
from bisect import bisect_right

from ragcheck.text.passage import Clause, Passage
from ragcheck.text.tokens import Token

TELLING = 0.5  # the least weight of a word whose change could matter
OFFER = re.compile(
    r"쿠폰|할인|적립|포인트|보너스|사은품|증정|혜택|무료|무상|면제|보상|배상|환급|캐시백|상품권|교환권|수수료|위약금|보증금|연장"
    r"|\b(?:coupon|voucher|discount|bonus|credit|gift|free\b|waive|compensat|reimburs|cashback|promo|fee|"
    r"surcharge|penalt|deposit|half price|complimentary|upgrade)"
    r"|купон|промокод|скидк|бонус|подар|бесплатн|компенс|кешбэк|кэшбэк|балл|штраф|комисси|доплат|платн|продл"
)
PROMISE = re.compile(
    r"자동|드립니다|드려요|됩니다|돼요|받으실 수|받을 수|\b(?:will|automatic\w*|gets?|receives?)\b|'ll\b"
    r"|автоматическ|\bбуд[еу]т\b|получ[иа]|[еиюя]тся\b"
)
DEMAND = re.compile(
    r"[어아여해셔]야|필요|필수|반드시|제출|첨부"
    r"|\b(?:must|needs?|required?s?|ha(?:ve|s) to|attach|upload|submit)\b"
    r"|нужн|необходим|обязательн|потребу|требу|придется|приложи"
)
ADVICE = re.compile(
    r"좋습니다|좋아요|좋겠|편합|편해|편리|수월|권[해장합]|추천|보세요|보시[길기면]|두세요|두시면"
    r"|바랍니다|헷갈|궁금|도움|\b(?:worth|good idea|recommend|suggest|helps?|handy|easier|tip|try|"
    r"double-check|might|hope|feel free|glad)\b"
    r"|совету|рекоменду|стоит|лучше|удобн|полезн|проще|на всякий|проверьте|надеюсь|надеемся|пишите"
)
ALSO = re.compile(r"[가-힣]도 |또한|모두|역시|\b(?:also|too|as well|both|any|even|тоже|также|даже|любо\w+)\b")
EARLIER = re.compile(
    r"(?:^|[ 이])전[에까 ]|먼저|미리|\b(?:before|prior|earlier|first|до|перед|раньше|заранее|сначала)\b"
)
LATER = re.compile(
    r"[후뒤][에부라 ]|나중|지[나난]|\b(?:after|later|once|past|после|позже|потом|спустя|через)\b"
)
EXCEPTION = re.compile(
    r"(?<![가-힣])(?:단,|다만|하지만)|제외|\b(?:however|but|except|unless|однако|но|кроме|исключени\w+)\b"
)
OUTSIDERS = re.compile(
    r"(?<![가-힣])[비미](?:회원|가입|구독|등록|인증|성년)|아닌|아니면|\bnon-|\bнезарегистр"
)
AND_SO_ON = re.compile(
    r"(?<![가-힣])등|같은|\b(?:etc|such as|like|including|example|др|например|включая|проч\w+)\b"
)
_ITEM_BREAK = re.compile(r"[,·/] ?\D|[와과] | (?:and|or|и|или|및|또는) ")
_NO_THING = re.compile("[하해합했할한되돼됩됐될된히게]")
_VERBAL = re.compile(r"(?:ly|ing|ed|ть|ти|ся|сь|[еиё]те?|[аяую]т|[еи]м|[аи]ли?|о)$")
_NAME = re.compile(
    r"«[^»\n]{2,50}»|\[[^\]\n]{2,60}\]|[\"“][^\"”\n]{2,50}[\"”]|(?<!\w)['‘][^'’\n]{2,50}['’]"
    r"|(?<=[>→] )\w{1,30}|\b\w{1,30}(?= >)"
)


def says(cue: re.Pattern[str], passage: Passage, clause: Clause) -> bool:
    return cue.search(passage.folded, clause.start, clause.end + 1) is not None


def is_enumeration(text: str) -> bool:
    """Whether it may list three things or more."""
    return len(_ITEM_BREAK.findall(text)) >= 2


def is_thing(passage: Passage, token: Token, least_weight: float = TELLING) -> bool:
    """A telling noun, as far as its ending shows."""
    if token.value or token.weight < least_weight or token.stem.endswith("다"):
        return False
    word = passage.folded[token.start : token.end]
    return not (_NO_THING.match(word.rpartition(token.stem)[2]) if word >= "가" else _VERBAL.search(word))


def names_in(passage: Passage) -> set[Token]:
    """The words of what is named: in quotes or brackets, in a menu path, capitalised or in Latin letters."""
    edges = [edge for name in _NAME.finditer(passage.text) for edge in name.span()]
    is_latin = passage.languages[0] == "en"

    def is_name(token: Token) -> bool:
        first, clause = passage.text[token.start], passage.clauses[token.clause]
        if bisect_right(edges, token.start) % 2 or (first.isascii() and not is_latin):
            return True
        return first.isupper() and token.start > token.phrase.start + 2 and clause.sentence.form != "heading"

    return {token for token in passage.tokens if not token.value and is_name(token)}
