"""The bot that the stored runs name. It is always right, and remembers what it was asked."""

REPLIES = {
    "배송비는 얼마인가요?": "배송비는 3,000원입니다. 5만 원 이상 주문하면 무료입니다.",
    "환불은 언제까지 되나요?": "상품을 받은 날부터 7일 이내에 환불할 수 있습니다.",
    "고객센터 전화번호가 뭔가요?": "고객센터 전화번호는 010-0000-1234입니다.",
    "선물 포장이 되나요?": "주문서에서 선물 포장을 고르면 종이 상자에 담아 보내 드립니다.",
    "로그인이 안 돼요.": "어떤 오류 메시지가 나오는지 알려 주시겠어요?",
    "대량 주문을 하고 싶어요.": "어떤 상품을 몇 개 주문하시나요?",
    "공책 500권이요.": "상담원에게 연결해 드리겠습니다.",
}
QUESTIONS = list(REPLIES)
SETTINGS = ("target=python", "target.function=shop_bot.answer")

asked = []


def answer(question):
    asked.append(question)
    return REPLIES[question]
