import unittest
from game_of_life import tick

unittest.main()
