"""What `$name` stands for in a pattern. `$w`, any word that the lexicon lacks, is built in."""

ORDINALS = {
    word: place
    for words in (
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "premier deuxieme troisieme quatrieme cinquieme sixieme septieme huitieme neuvieme dixieme",
    )
    for place, word in enumerate(words.split(), 1)
}
PARTS = {
    # Any clause
    "hedge": "NOT|EACH|LATER|TELLS|INSTEAD|WITHOUT|CAN|WILL|WISH|ONWARD",
    "safe": "(?!$hedge|THAT|N|SCORE) $in_clause",
    "break": "COMMA|COLON|OPEN|CLOSE|QUERY|STOP",
    "end": "(?=$break|AND|OR|BUT|THEN|IF|UNLESS|ELSE|WAY|READ_ON)",
    "in_clause": "(?!$break|AND|OR|BUT|THEN|IF|UNLESS|ELSE|WAY|READ_ON|SPEECH) _",
    "a_number": "TOTAL $w? <number: N>",
    "num": "N|A",
    "score": "both? ((celui|ceux) OF)? YOUR? ((TOTAL|POINTS) (START|BOTH)? OF)? (START|BOTH)? (SCORE|GOLD (?!$w)) "
    "(POINTS|TOTAL)* "
    "(START|BOTH)?",
    "noun": "TELLS|(?!as|like|carved|made|lying|resting|comme|than|whether|again|too|somewhere|inside|containing|"
    "contenant) $w|GOLD|BAG|CROSS",
    "name": "QUOTED | carved? $noun{1,5} SUCCEED? ((OF|IN (?=$noun)) THE? ($noun|SCORE|FIGHT){1,3})? QUOTED?",
    "thing": "(A|THE|N|YOUR|OF (THE|A)?|some|any|A pair OF)? $name",
    "things": "$thing ((COMMA AND?|AND) (?=A|THE|N|YOUR|OF|QUOTED|some) $thing){0,8}",
    "sheet": "(TO|IN|FROM|OF) (YOUR|THE) ((SHEET|BAG) ((box|PARAGRAPH)? (IN|OF) (YOUR|THE) SHEET)?|"
    "((case|rubrique) (SCORE|SHEET|GOLD)|(SCORE|SHEET|GOLD) box) (IN|OF) (YOUR|THE) SHEET)",
    # Amounts and goods
    "amount": "(LATER TO)? (D | $num DICE) ((PLUS|MINUS|MORE|LESS) N)? | (LATER TO)? $num",
    "result": "THAT (many|much) | EQUAL | IT | (THE|THAT|A) EQUAL? (TOTAL|roll) (OF (THE|YOUR)? N? DICE)? "
    "(ainsi? (rolled|thrown|shown|obtained|obtenu|indique|tire) | THAT? YOU (ROLL|rolled|get))?",
    "extra": "(MORE|extra|additional|lost|autre[s])?",
    "scores": "$score ((COMMA|AND) (TO|FROM|OF|IN)? $score)*",
    "some_of": "$amount $extra POINTS? (EACH|chacun)? (OF|TO|FROM|IN)? (OF|TO)? $extra $scores "
    "(OF MORE|supplementaire[s]|perdu[s]|(TO|OF) nouveau|again)? ((FROM|TO|OF) YOUR (TOTAL START?|START TOTAL|SCORE|"
    "GOLD|treasure|tresor))?",
    "goods": "$amount (SCORE|GOLD (?!$w)) | $thing",
    "all_goods": "$goods ((COMMA AND?|AND) $goods){0,12}",
    "some_goods": "$goods ((COMMA AND?|AND) (?=A|THE|N|D|YOUR|OF|QUOTED|some) $goods){0,12}",
    "reveals": "reveals|yields|contains|containing|holds|contient|contenant|renferme|revele",
    "on_offer": "(?=COMMA? THAT YOU CAN TAKE)",
    "coins": "$amount (SCORE|GOLD (?!$w))",
    "modified": "(COMMA|AND|THEN|BUT|IN|OPEN)* <verb: ADD|DEDUCT|adding|subtracting|deducting|ajoutant|retranchant> "
    "<bonus: $num> POINTS? ((TO|FROM|OF) (THE|YOUR)? (TOTAL|roll|DICE) ($w|ROLL|OF THE? DICE)?)? "
    "(?!IF|UNLESS) $end",
    "last_throw": "(THE|YOUR)? (TOTAL|DICE? (roll|ROLL)) "
    "(ainsi? (obtenu|rolled|thrown)|YOU (ROLL|rolled)|GIVE BY THE DICE)?",
    "as_rolled": "(as|THAT|EQUAL TO) $in_clause{0,5}",
    "one_throw": "(THE TOTAL (OF POINTS)? (obtenu|indique|rolled|shown|thrown)? (IN lancant|BY ROLL|IN|OF|BY)|"
    "THE (roll|throw) OF|TOTAL OF) <dice: D|$num DICE>|"
    "(THE TOTAL OF POINTS THAT YOU? (indiquera|TELLS)) <die: THE DICE> ROLL TO THE effet",
    "attack_roll": "(EACH OF?)? (YOUR|THE)? (DICE (ROLL|roll[s])|ROLL|roll[s]|TOTAL (OF THE? DICE|obtenu)|"
    "lancer OF DICE) (THAT? YOU make)? (WHEN ROLL TO|WHEN YOU?|TO|FOR|IN) (calculate|calculating|work out|working out|"
    "determine|determining|calculer|calculant|calculez|calculerez|determiner) <score: YOUR SCORE>",
    "offer": "(?!N GOLD|N SCORE) (A? <meals: SCORE>|$thing) (OPEN|COLON|FOR sale?|TO vendre?|COSTS|BE|WITH)+ <price: "
    "N|A> (SCORE|GOLD) CLOSE? ((EACH|THE|BY|A) (SCORE|unite|piece)?)?",
    # Comparisons
    "thrown": "((THE|YOUR|A|THAT) (TOTAL|roll|throw|DICE|lancer)|TOTAL) (OF (THE|YOUR)? N? DICE)? "
    "(ainsi? (rolled|thrown|obtained|obtenu[e]|amene) | THAT? YOU HAVE? (ROLL|rolled|get|obtenez|obtenu))? (IN THE "
    "DICE)?",
    "throwing": "YOU HAVE? (ROLL|rolled|threw|get|TOTAL|scored|obtenez|obtenu|obtiens|faites|fais|fait|tirez) "
    "((A|THE) TOTAL)?",
    "relation": "(BE|does|NOT|LESS|MORE|EQUAL|AT_LEAST|AT_MOST|OR|than|THAT|TO|as|OF|FROM|PLACE|strictly|strictement|"
    "vaut|"
    "fait|GIVE|shows|comes|falls|drops|reaches|reach|come|reduced|tombe|tombee|atteint|descend|reduit[e]|compris|"
    "comprise|either|"
    "indique|has|HAVE|fallen|dropped|high|good){0,9}",
    "numbers": "(A|THE)? N ((COMMA|OR|TO|AND|COMMA OR) (A|THE|OF)? N){0,11} POINTS? ((OR|AND) (LESS|MORE|better))? "
    "(inclus|IN TOTAL)? | A? TOTAL? (odd|even|pair|impair) TOTAL? | A $end",
    # Conditions
    "you": "THAT? YOU? DO? NOT? (THE|IN)?",
    "having": "$you (HAVE|avoir|BE (?=NOT? (wearing|carrying|holding))) NOT? (MORE (?!than|OF N))? "
    "(wearing|carrying|holding)? ALREADY?",
    "counting": "$having ((noted|NOTE) NOT?)? | THAT? il NOT? YOU BE (NOT|MORE)?",
    "gained": "found|taken|collected|bought|got|obtained|acquired|picked up|kept|brought|FIND|TAKE|BUY|pris|obtenu|"
    "acquis|GAIN|"
    "recu|decouvert",
    "rest": "((?!COMMA|COLON|OPEN|CLOSE|QUERY|STOP|THEN|WAY|READ_ON|IF|UNLESS|ELSE) _)",
    "ended": "$end|(?=YOU)",
    "closed": "$ended|(?=LOSE|DEDUCT|ADD|GAIN|NOTE|ROLL|TEST|REDUCE|RESTORE|CROSS|SUFFER|TAKE N|EAT|PAY)",
    "each_time": "both times|THE N fois|(EACH|either) time|IN (either|any) (roll|TEST)|(even)? WHEN|A fois|THE A OF N",
    "aside": "$sheet | (WITH|IN) YOU | IN YOUR (possession|SHEET) | FOR $w | left | remaining | "
    "(written|noted|recorded) "
    "$sheet? | "
    "ALREADY | (THAT|FROM|OF) $safe{1,9}?",
    # Fights
    "ordinal": f"{'|'.join(ORDINALS)}|N (e|eme|er|st|nd|rd|th)",
    "nth_round": "THE? ($ordinal ROUND|ROUND N)",
    "rounds": "$num (full)? ROUND | THE? $ordinal ROUND | THE? ROUND N",
    "foe": "IT|il|elle|ils|elles|he|she|they|A OF IT|either OF IT|(THE|YOUR|A) (FOE|$w{1,3})",
    "plain": "(?!N|ROUND|WOUND|SCORE|WITHOUT|PLACE|DURING|LESS|MORE|LATER|YOU|LOSE|DEDUCT|ADD|GAIN) $in_clause",
    "beating": "(HAVE|BE|sortez|emerge|manage TO|managed TO|parvenez TO|SUCCEED (TO|IN)|arrivez TO|CAN|NOT|THE|IN)* "
    "(WIN|killing|defeating|finish IT FROM)",
    "beaten": "(AGAINST|OF|MORE|BY|IN)? (IT|all|both|THE|YOUR|A|tous|OF|EACH|N (?!ROUND|POINTS|SCORE))* "
    "($w|FOE|FIGHT){0,3}? "
    "(PLACE (THEN|THAT|IT)? $end)? "
    "((AND|OF) (THE|YOUR)? $w{1,2} (?=COMMA))?",
    "harm": "<amount: $num> <extra: (MORE|extra|additional)? (POINTS OF?)? (SCORE|DAMAGE)? POINTS? (OF DAMAGE)? (OF? "
    "(MORE|LESS)|supplementaire[s])?> "
    "((COMMA|OPEN)? (INSTEAD|AND? NOT) (THE? (usual|normal))? N (POINTS|habituels)* CLOSE?|"
    "OPEN OR? N INSTEAD N CLOSE)? "
    "((COMMA|OPEN)? (EACH|BY|TO EACH|WITH EACH) $w? WOUND)?",
    "fought": "avoir (mene|livre|combattu)|FIGHT FOR?|YOU HAVE fought",
    "fleeing": "(WISH|choisir|TO|OF|try|TEST|attempt|essayez|YOU)* FLEE "
    "($plain{0,4}?|$by_running|(PLACE|BY) THE $w{1,2} (PLACE YOU)?) ((WHEN|TO partir OF|FROM|OF) $fought? "
    "<rounds: $rounds> (OF FIGHT|termine|ecoules)? $by_running?|LATER|DURING $plain{1,2})?",
    "by_running": "(BY (running|jumping|climbing|leaping|diving|going)|IN (courant|sautant|grimpant|plongeant|revenant|"
    "remontant|empruntant|traversant)) ((?!YOUR) ($plain|PLACE|AND (?!YOU|LOSE|DEDUCT))){0,20}? (?=$break|WAY)",
}
