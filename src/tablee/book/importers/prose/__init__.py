"""Rules that a manuscript tells in sentences. What is understood in full is converted, and the rest is listed.

| Step | Modules |
|---|---|
| Sentences without speech, as tags that both languages share | `sentences`, `lists`, `words`, `lexicon`, `own_scores` |
| What each clause means | `clauses`, `dreams`; its grammars are `actions`, `governors` and `fight_talk` |
| What becomes of a thing | `pronouns`, `goods`, `keeping`, `sales`, `loot` |
| What its neighbours add | `settling`, with `dice`, `meals`, `lessening`, `offers`, `tariffs` and `melee` |
| What keeps it from being a rule | `hedges`, `margins`, `bystanders` |
| What the rest of the book makes of it | `belongings`, `portables`, `numbers`, `routes`, `penalties`, `idioms` |
| A throw that may be made again | `retries` |
| Where a deed that is asked about may have been done | `recollections` |
| What the introduction says | `opening`, `house_rules` |
| How far each condition reaches | `scopes` |
| The lines of our format | `planning`, `states`, `throws`, `choosing`, `fights` |
| What was passed over | `audit`, `echoes`, `partings`, `mentions` and `forks`, with the words of `signs` and `deeds` |
| The book | `writing`, `proposing`, `front` |
"""

from tablee.book.importers.prose.story import write_story

__all__ = ["write_story"]
