"""Stands in for Windows's sound module, in silence."""
MB_OK = SND_FILENAME = SND_ASYNC = SND_ALIAS = 0


def Beep(*args, **options):
    pass


MessageBeep = PlaySound = Beep
