from .goals.recurrence import Recurrence as Recurrence
from .world.encoder import Encoder as Encoder
from .world.encoder import Encoding as Encoding
from .world.sentences import split_sentences as split_sentences
from .heads import LinearHead as LinearHead
from .heads import hash_ngrams as hash_ngrams
from .heads import tokenize as tokenize
