/* Stands in for a header of a Windows or DOS compiler, such as conio.h. */
#include <stdio.h>
#include <stdlib.h>
#if __has_include(<lifecheck-extras.h>)
#include <lifecheck-extras.h>
#endif
