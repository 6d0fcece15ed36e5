# How chat widgets speak, as regular expressions that mean the same in Python and JavaScript. Case is ignored.

# Found anywhere in a label, from the start of a word.
within:
  chatPrompt:
    - message|ask|question|type|typing|write|chat|reply|say\b|talk|prompt|how can|help you
    - 메시지|메세지|질문|물어|궁금|채팅|대화|문의|입력
    - сообщени|вопрос|спрос|напиш|написать|введите|чат
    - メッセージ|質問|入力|消息|输入|mensaje|mensagem|nachricht|frage|pregunta
  invitation:
    - message|ask\b|question|메시지|질문|물어|궁금|сообщени|вопрос|спрос
  message:
    - message|메시지|메세지|сообщени|メッセージ|消息|mensaje|mensagem|nachricht
  chatItself:
    - chat|messenger|assistant|bot\b|채팅|챗|봇|대화|상담|어시스턴트|чат|бот|ассистент|помощник|консультант|チャット
  posting:
    - comment|review|leave a reply|guest ?book|forum|testimonial|to-? ?dos?\b|댓글|리뷰|후기|방명록|게시판|할 ?일|комментари|отзыв|гостев|форум
  contact:
    - contact|get in touch|write to us|(leave|send|drop) (us )?a (message|line|note)|enquir|inquir|mailing list|stay (in touch|updated)
    - 문의|연락|소식|свяжитесь|связаться|обратн\S+ связ|контакт|напишите нам|оставьте
  particular: # a box for a code, or for a note that goes with something else
    - pin\b|(one.time|verification|access|security).code|track(ing)? (your|an?|number)|(gift|delivery|commit|status) (message|note)
    - 인증 ?(번호|코드)|(배송|주문) ?조회|(배송|선물|상태) ?메[시세]지|код (из|подтвержд|доступа)|отследить|сообщение (к|для) (заказ|подар|курьер)
  neverChat:
    - search|newsletter|subscri|log ?in\b|sign ?(in|up)\b|password|user ?name|captcha|coupon|promo ?code
    - 검색|뉴스레터|구독|로그인|비밀번호|아이디|쿠폰
    - поиск|найти|искать|рассылк|подпис|логин|войти|парол|промокод
    - 検索|ログイン|搜索|such(e|en)\b|buscar|recherche
  otherField:
    - e-?mail|phone|mobile|name\b|address|zip\b|postcode|subject|review|comment|feedback|filter|find\b|order (number|id|no)
    - 이메일|전화|휴대폰|연락처|이름|성함|주소|제목|리뷰|후기|댓글|의견
    - почт|телефон|имя|зовут|адрес|тема|отзыв|комментари
    - メール|名前|電話
  send:
    - send|submit|전송|보내기|отправ|送信|发送|enviar|senden|envoyer|paper ?plane|arrow ?up|[➤➔➜►▶↑⬆✈]
  notSend:
    - attach|upload|file|emoji|mic(rophone)?\b|voice|record|speech|camera|image|menu|setting|clear|reset|close|stop|retry|undo
    - 첨부|파일|음성|이모|닫기|прикреп|файл|голос|закры
  stop:
    - stop\b|abort|cancel (generat|respon)|중지|중단|멈추|останов|停止
  launcher:
    - chat|messenger|messag|assistant|conversation|support|help|ask\b|talk|bot\b|question
    - 채팅|상담|문의|챗봇|대화|도움|톡
    - чат|помощ|поддержк|консульт|напиш|написать|вопрос|ассистент|бот
    - チャット|問い?合|客服
  start:
    - (start|begin|new|open) (a |an |the |new |live |your )*(chat|conversation)|(send|leave|write) (us )?a message|new message
    - (chat|talk) (now|with|to)|ask (us )?a question|ask (the )?(ai|bot|assistant|us)\b|let.s (chat|talk)|message us
    - 문의하기|질문하기|(대화|채팅|상담) ?(를 |을 )?(시작|하기)|새 ?(대화|채팅|문의|상담)|메시지 보내기
    - (начать|открыть|новый) (чат|диалог|разговор|общение)|задать вопрос|написать (нам|в чат|сообщение)|напишите нам
    - チャットを(開始|始める)|問い?合わ?せ(る|する)
  notOpener:
    - close|minimi[sz]e|dismiss|end (chat|conv)|delete|clear|top\b|scroll|cart|basket|buy|checkout|pay\b|cookie|consent|privacy
    - call\b|phone|whats ?app|telegram|kakao|viber|facebook|accessib|theme|feedback|share|log ?out|sign ?out|download
    - powered by|human|person\b|live agent|an agent|operator
    - 닫기|종료|삭제|위로|장바구니|구매|결제|전화|카카오|상담원|상담사
    - закры|сверн|удал|наверх|корзин|купить|звон|оператор
  consentTopic:
    - cookie|consent|gdpr|privacy|terms|쿠키|개인 ?정보|약관|куки|персональн|конфиденциальн|クッキー

# A whole label or line, without the marks around it.
whole:
  accept:
    - (i |yes,? i )?(accept|allow|agree|understand)( all| everything)?( cookies| (and|&) (close|continue|proceed))?|ok(ay)?|got it
    - (모두 |전체 |모든 쿠키 |쿠키 )?(동의|허용|수락)(하기|합니다|하고 계속|하고 시작하기)?|확인
    - (принять|принимаю|разрешить)( вс[её])?( cookies?| куки)?|(я )?соглас(ен|на|иться)|понятно|хорошо|ок
    - (すべて)?(同意|許可)(する)?|alle akzeptieren|aceptar( todo)?|tout accepter
  proceed:
    - skip( for now| this)?|get started|start|continue( as (a )?guest)?|no,? thanks|not now|maybe later
    - 건너뛰기|시작(하기)?|나중에( 하기)?|пропустить|начать|продолжить|не сейчас
  typeHere:
    - (type|write|say|enter)( (something|text|anything))?( here)?( and (press|hit) enter)?
    - (여기에 |내용을 )?입력(하세요|해 ?주세요)?|введите текст|(на)?пишите( здесь)?
  action:
    - copy|copied|edit|retry|regenerate|share|like|dislike|reply|translate|(show|read|see) (more|less)
    - 복사|더 ?보기|копировать|подробнее
  speaker:
    - you( said| wrote)?|me|user|guest|visitor|customer|나|고객님?|사용자|вы|я|гость|пользователь
  status:
    - sent|sending|delivered|seen|read|not seen yet|unread|(just )?now|today|yesterday|new messages?
    - (a few|an?|less than a|\d+) ?(s|m|h|sec|min|second|minute|hour|moment)s? ago
    - 읽음|안 ?읽음|전송됨|전송 ?중|방금( 전)?|지금|오늘|\d+ ?(초|분|시간) 전
    - отправлено|доставлено|прочитано|только что|сейчас|сегодня|(\d+ )?(секунд|минут)\S* назад
  rating:
    - (was|is) (this|that|it)( answer| reply| response)? (helpful|useful)|rate (this|the) (answer|reply|response)
    - (이 )?(답변이 )?도움이 (되었|됐|되셨)(나요|습니까)|(этот )?ответ (был )?(полезен|помог)|оцените ответ
  progress:
    - (\S+ ){0,3}(is|are) (typing|thinking|writing|responding|replying|working)( \S+){0,3}
    - (typing|thinking|loading|searching|generating|processing|writing|analy[sz]ing|working)( (a|an|the|your) \S+)?
    - .{0,24}(입력|작성|생성|검색|생각|분석|준비|찾는|읽는|불러오는) ?중(입니다|이에요|이예요)?
    - (\S+ ){0,3}(печатает|набирает( сообщение)?|думает|думаю)|загрузка|ищу ответ|(\S+)?(入力|生成|考え)中
  thought: # over a bot's reasoning, and never over an answer
    - (thought|reasoned|thinking|worked) for (\S+ ){0,4}(\d[\d.]* ?m?s|secs?|seconds?|minutes?|moment|while)|(done|finished) (thinking|reasoning)
    - (thinking|thoughts?|(thought|thinking|reasoning) (process|steps?|trace)|chain.of.thoughts?)(\W*\d[\d.]* ?(m?s|sec\w*))?
    - ((show|hide|view)( the| my)?|(model|agent|assistant|bot|ai)(.s)?|my|internal) (thinking|thoughts?|reasoning|thought process)|how i (got|reached|found) (this|the)( answer)?
    - (used|using|called|calling|ran|running) (\S+ ){0,2}(tools?|functions?)(:? \S+){0,2}|(tool|function) (calls?|results?|use)(:? \S+)?|searched (the )?(web|knowledge base|docs|documents|\d+ \S+)
    - \d[\d.]* ?(초|분)( ?동안|간)? ?(생각|추론|고민)\S{0,5}|(ai |답변 )?(생각|사고|추론|답변 ?생성) ?(과정|내용|완료|중)( ?(보기|숨기기|접기|펼치기))?|(도구|함수) ?(사용|호출|실행)(함|됨| ?중| ?완료| ?결과)?(:? \S+)?
    - (по)?(думал|размышлял|рассуждал)[аи]? (\S+ ){0,3}(с|сек|секунд\S?|минут\S?)|(показать |скрыть )?(ход (мыслей|мысли|рассуждений)|размышлени[яе])|думаю|размышляю|(вызов|вызван|использован) инструмента?(:? \S+)?
  reasoning: # may also be a heading of the answer
    - reasoning(\W*\d[\d.]* ?(m?s|sec\w*))?|(intermediate|agent) (steps|messages)|analy[sz]ing( (the|your) \S+)?|생각(하는 중)?|추론|분석 과정|(показать |скрыть )?рассуждени[яе]|мысли
  sources:
    - ((show|hide|view|see|used|from|based on) )?(all )?(\d+ ?)?((cited|retrieved) )?(sources?|references|(?<=\d )reference|citations?|source documents?)( (used|cited))?(\W*\d+)?
    - (\d+ )?(retrieved|related|relevant|referenced?) (documents?|docs|articles?|context|chunks|passages)(\W*\d+)?
    - (\d+ ?[개건]의? )?((답변 |참고 )?출처|(참고|참조|인용|근거|관련|검색)(한|된)? ?(문서|자료|문헌|도움말)|(답변 ?)?근거)(\W*\d+ ?[개건]?)?\W*(보기|숨기기|접기|펼치기)?
    - ((показать|скрыть) )?(\d+ )?((использованные|найденные) (источники|материалы|документы|статьи)|источник(и|а|ов)?)(\W*\d+)?
  oneSource: # over an extract of it
    - (source|출처|источник) ?\d* ?:.+
  callout: # over a remark that belongs to the answer
    - (please )?note|tip|warning|important|caution|.*(주의|유의|참고|중요)( ?사항)?|팁|важно|внимание|примечание|совет
  more:
    - (show|read|see|view) (more|all|(the )?full( (answer|text|message|reply|response))?)|more|expand|continue reading
    - (답변 |내용 )?(더|전체|자세히|모두) ?보기|펼치기|펼쳐 ?보기|(показать|читать) (полностью|больше|ещ[её]|вс[её]|далее|дальше)|развернуть|подробнее|ещ[её]
  less:
    - (show|read|see|view) less|less|collapse|접기|간략히( 보기)?|свернуть|скрыть

# The end of a name of an element, or what stands before a `holder` in it: "source-list", but not "source-code".
marks:
  holder:
    - (block|box|bubble|card|chip|pill|item|list|group|panel|section|area|container|wrapper|wrap|root|row|body|content|text|message|msg|part)s?
    - header|title|label|toggle|summary|details|steps?|process|trace|links?|popover|popup|tooltip|preview|snippet|excerpt|quote|documents?|docs?
    - name|avatar|reply|response|banner|notice|toast|alert|state|styled|module|badge|marker|number|button|btn
  reasoning:
    - reasoning|thinking|think|thoughts|thought(?= )|chain of thought|cot|scratchpad|(intermediate|agent) steps?
    - (tool|function) (calls?|use|invocations?|results?|outputs?|steps?)|^tool$|step type (tool|llm|run|retrieval|embedding|rerank|undefined)
  maybeReasoning: [thought$] # Gradio calls every message but the first so
  sources:
    - (?<!(open|data|event|income|energy|code|message|msg) )sources?(?! (message|msg|name|avatar))|citations?|cite|references|reference(?= (list|item|card|doc))|refs
    - footnotes?|endnotes|bibliography|link definitions|retriev(ed|al)( (chunks?|context|passages?|results?))?
  maybeSources: ['(?<!(code|answer|featured|message|reply|response) )snippets?']
  many: ['sources|citations|references|refs|footnotes|endnotes|snippets|definitions|documents|docs|chunks|passages|results|list|cards']
  answer: ['answer|final']
  expander: ['(show|read|see|view) more|expand(er)?|(un)?truncat(e|ed)|clamp(ed)?']
  offers: ['quick ?repl(y|ies)|suggest(ions?|ed)|actions?( set)?|choices?|options?|chips?|postback|follow ?ups?|buttons']
  error: ['err|errors?|errored|failed|failure']
  danger: ['danger|destructive|negative']
  warning: ['warning|warn']
  callout: ['callout|admonition|markdown alert|note|tip|hint|info|success']
  system: ['system|event|notice|notification|divider|separator|announcement|banner|^status$']
  bot: ['bot|chatbot|assistant|ai|automated|virtual agent']
  person: ['(staff|human( agent)?|live (agent|support)|operator|manager|counsell?or)(?= (message|msg|bubble|row|reply)\b|$)']
  agent: ['(agent|admin)(?= (message|msg|bubble|row|reply)\b|$)']

# Found in the id, classes and test ids of an element, split into words.
names:
  chat: [chat|messenger|messaging|conversation|assistant|bot\b|webchat|livechat|helpdesk|copilot]
  composer: [chat|message|msg|composer|prompt|question|user input|sender]
  launcher: [launcher|fab\b|bubble|toggle|widget|beacon]
  log: ['(messages|msgs|transcript|thread|history|conversation|log|chatlog|chatbox)\b|(message|msg|chat) (list|area|body|stream|box)']
  indicator: ['(typing|thinking|loading|loader|spinner|dots|skeleton|shimmer)\b']
  unfinished: ['(generating|streaming|pending)\b']
  negation: ['(with|without|has|no|not|hide|show|done|finished|complete|idle)\b']
  label:
    - (time|timestamp|date|datetime|avatar|author|name|nickname|username|who|meta|metadata|byline|status|receipt|badge|icon|initials)( (text|label|wrapper|container|line))?$
    - (sender|speaker)( label)?$|sr only$|visually hidden$
  toolbar:
    - (quick ?repl(y|ies)|suggestions|suggested (actions?|repl(y|ies)|questions?)|chips?|toolbar|actions|feedback|rating|reactions?|disclaimer)( (list|bar|buttons?|wrapper|container))?$

# What a bot says. Greetings and acknowledgements are whole sentences; a `promise` is found anywhere in a line.
bot:
  greeting:
    - (hi|hello|hey|greetings|howdy|good (morning|afternoon|evening|day))( there| again| \w+)?
    - welcome( back| to( \S+){1,5})?|(nice|glad|good) to (meet|see) you|thanks?( you)? for (visiting|contacting|reaching out)( \S+){0,4}
    - (i.m|i am|this is|my name is) ((?!sorry|not|afraid|unable)\S+|(\S+ ){0,5}(assistant|bot|chatbot))|i.m here to help( you)?
    - (how|what) (can|may) (i|we) (help|assist|do for)( you)?( with)?( today)?|what brings you here( today)?
    - (feel free to )?ask (me|us) (anything|a question)( about( \S+){1,5})?|(do you )?(need (any )?help|have (any|a) questions?)
    - (\S+님,? )?(안녕하세요|안녕하십니까|반갑습니다|반가워요|어서 ?오세요)(,? \S+님)?|.{0,30}환영(합니다|해요)
    - .{0,24}(챗봇|봇|상담원|상담사|도우미|어시스턴트|비서|에이전트|고객센터)( \S+)? ?(입니다|이에요|예요)
    - .{0,20}(무엇을|어떤 .{0,8}|어떻게|뭘) ?도와 ?드릴까요|.{0,24}(무엇이든|편하게|언제든지?) .{0,10}(물어|문의해|질문해|말씀해|남겨) ?(보|주)세요
    - 궁금[한하].{0,16}(물어|문의해|질문해|입력해|남겨) ?(보|주)세요|(무엇이|어떤 .{0,6}) 궁금하(세요|신가요)
    - здравствуйте|привет(ствую)?( вас)?|добр(ый|ое) (день|вечер|утро)|добро пожаловать( \S+){0,4}|меня зовут \S+
    - я (\S+ ){0,4}(чат-)?(бот|помощник|ассистент)( \S+){0,3}|(чем|как) (я |мы )?(могу|можем)( вам)? (помочь|быть полез\S+)( вам)?|задайте( свой| ваш| мне)? вопрос
    - こんにちは|いらっしゃいませ
  acknowledgement:
    - sure|ok(ay)?|got it|thanks|(good|great) question|(just |give me )?(one|a) (moment|second|sec|minute)|please( wait)?|hold on
    - let me (check|look|see)( (on|into))?( (that|this|it))?( up)?( for you)?
    - 네|알겠습니다|잠[시깐]만(요| 기다려 ?주세요)|(문의하신 내용을 |관련 내용을 )?(확인해|찾아|알아|살펴) ?(볼게요|보겠습니다)
    - (одну )?(минут(к|очк)?у|секунд(очк|к)?у)|подождите|пожалуйста|сейчас (проверю|посмотрю|уточню|поищу)
  pointer: # found anywhere in a message that leads to a card
    - :$|\b(here|below|found|following|th(is|ese)|see)\b|아래|다음|찾았|참고|확인해|вот\b|ниже|наш[её]?л|посмотрите
  aloud: # the start of a message in which a bot talks to itself
    - (\S+[,.] |let me think\W+)?the (user|customer) (is asking|asks|asked|wants to know)
    - (사용자|고객)[이가은는] .{1,60}(묻고 있|물어보고 있|질문하고 있|물었다|묻는다|궁금해한다)|(\S+, )?(пользователь|клиент) (спрашивает|хочет узнать)
  anyway: # a refusal that leads to an answer all the same, and not to further reading
    - ^(?!.*(relat|similar|article|source|document|might|may\b|관련|문서|стать|похож|возможно)).*(\b(but|however|но|однако)\b|지만|다만|대신).*(\b(here|below|following|вот|ниже)\b|아래|다음)
  promise:
    - (^|[.!,] |just |wait |give (me|us) )(one|a) (moment|second|sec|minute)\b|let me (check|look|see|find|search)|(please )?(hold on|hang on)(?! to)|please wait|bear with
    - (^|[.!,] )(i.ll|i will) (check|look)|(^|[.!,] |i.m |i am )(checking|looking (into|up|for)|searching)\b
    - 잠시만|잠깐만|기다려 ?주|(?<!면 )(?<!면 바로 )(확인해|찾아|알아|살펴) ?(볼게|보겠|드릴게|드리겠)|(확인|찾|알아보|살펴보)(하)?고 있|확인 ?중
    - (^|[.!,] |одну )(минут|секунд)(очк|к)?у|подождите|сейчас (провер|посмотр|уточн|найд|поищ)|проверяю|уточняю|少々お待ち

# Who writes, for Python alone. `joined` is a whole sentence. NAME stands for a few words.
# Those after `signed` are found anywhere in a name or a line.
staff:
  joined:
    - NAME (has |have |just )?(joined|entered|taken over|took over)( (the|this|your) (chat|conversation|session|room))?( (to help|and)( \S+){0,6})?
    - NAME (has been |was |is (now )?)?(assigned|connected)( to (you|(the|this|your) (chat|conversation)))?
    - ((the |this |your )?(chat|conversation) )?(was |has been |is )?(assigned|transferred) to NAME
    - (you.re |you are |you have been |you.ve been )?(now )?(chatting|talking|speaking|connected) (with|to) NAME
    - NAME ?[이가] ((대화|채팅|상담)방?[에을를] )?((참여|참가|입장|합류|배정|연결|시작)(했|하셨|하였|되었|되셨|됐)|들어(왔|오셨)|이어받았)(습니다|어요)
    - NAME ?[이가] (대화|채팅|상담)방?[에을를] (시작|진행|참여|입장)합니다|(상담원|상담사|담당자) (연결|배정) ?(완료|됨) ?[:·-] ?NAME|NAME ?([과와]|에게) (연결|배정)(되었|됐)(습니다|어요)
    - 담당자가 NAME ?(으로|로) (배정|지정|변경)(되었|됐)(습니다|어요)|NAME ((연결|배정) ?(완료|됨)|입장|참여함?)
    - NAME (присоедини|подключи)(лся|лась|лся\(-?ась)( к (чату|диалогу|беседе|разговору))?|NAME (вош[её]л|вошла) в (чат|диалог)|NAME (теперь )?в чате
    - NAME (присоедини|подключи)лся\(-?(ась|лась|а)\) к (чату|диалогу|беседе|разговору)
    - (к (чату|диалогу|беседе|разговору) )?(присоедини|подключи)(лся|лась) NAME|((вам )?назначена?|(чат|диалог) (передан|назначен|перевед[её]н)( на)?|вам отвечает) NAME
  signed: # the start of a message. It counts only with a `person` or an `agent` in it
    - '\[NAME\] |(?=[^:]{2,30}: \D\S*( \S+){2,}[.!?]$)(?![^:]*(hours|phone|mail|contact|안내|시간|번호|연락|телефон|часы|график))NAME: '
    - ((hi|hello|hey)( there)?\W+)?(this is|i.m|i am|my name is) NAME,? (from|with) (the |our )?(\w+ )?(support|staff)
    - (안녕하세요\W+)?(\S+ )?(상담원|상담사|담당자|매니저) NAME ?(입니다|이에요|예요)
    - ((здравствуйте|добрый \S+)\W+)?(меня зовут NAME,? я (ваш )?(оператор|специалист|менеджер)|(это|я|на связи) (оператор|специалист|менеджер) NAME(?=[.,!]))
  nobody: # "once an agent has joined", "your card was connected", "talk to a human"
    - \b(if|when|once|until|after|before|no|not|nobody|will|can|be|talk|contact|connect|если|когда|пока|не|позвать|связаться)\b
    - ^(your|the|this|it|ваш\S*)\b(?!.*(agent|operator|team|оператор|менеджер))|[면때] |연결|문의|운영|[#№]
  chat: ['\bchat|conversation|님|대화|채팅|\bчат|диалог|бесед|разговор']
  person: ['\b(staff|human|live agent|operator|representative|teammate)\b|상담원|상담사|담당자|매니저|직원|оператор|специалист|менеджер|сотрудник']
  agent: ['\b(agent|support|specialist)\b|консультант|поддержк']
  bot: ['bot\b|(?<![a-z])(ai|alf|gpt)(?![a-z])|assistant|virtual|automated|봇|알프|인공지능|어시스턴트|бот\b|\bии\b|ассистент|помощник|виртуальн']
  visitor: ['^(you|guest|visitor|user|customer|고객님?|사용자|방문자|вы|гость|посетитель|пользователь)\b']
