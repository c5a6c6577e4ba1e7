/* Stands in for what Visual Studio puts into a new project. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <fstream>
#include <iostream>
#include <string>
#endif
#ifndef _T
#define _T(text) text
typedef char _TCHAR, TCHAR;
#endif
#if __has_include(<lifecheck-extras.h>)
#include <lifecheck-extras.h>
#endif
