/* Stands in for the part of windows.h that console programs use. Colours and sounds
   do nothing; the cursor moves as it does on a terminal. */
#ifndef LIFECHECK_WINDOWS
#define LIFECHECK_WINDOWS
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#if __has_include(<lifecheck-extras.h>)
#include <lifecheck-extras.h>
#endif

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef char CHAR, TCHAR;
typedef short SHORT;
typedef long LONG;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned int UINT;
typedef unsigned long DWORD;
typedef struct _COORD { SHORT X, Y; } COORD;
typedef struct _SMALL_RECT { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct _CONSOLE_CURSOR_INFO { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct _CONSOLE_SCREEN_BUFFER_INFO {
    COORD dwSize, dwCursorPosition;
    WORD wAttributes;
    SMALL_RECT srWindow;
    COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif
#if !defined __cplusplus && !defined NOMINMAX
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#define WINAPI
#define TEXT(text) text
#define MAX_PATH 260
#define CP_UTF8 65001
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define ENABLE_PROCESSED_OUTPUT 1
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
enum {
    FOREGROUND_BLUE = 1, FOREGROUND_GREEN = 2, FOREGROUND_RED = 4, FOREGROUND_INTENSITY = 8,
    BACKGROUND_BLUE = 16, BACKGROUND_GREEN = 32, BACKGROUND_RED = 64, BACKGROUND_INTENSITY = 128,
    VK_RETURN = 13, VK_ESCAPE = 27, VK_SPACE = 32, VK_LEFT = 37, VK_UP, VK_RIGHT, VK_DOWN, SW_MAXIMIZE = 3
};

static inline BOOL lifecheck_done(void) { return 1; }
#define SetConsoleTextAttribute(...) lifecheck_done()
#define SetConsoleCursorInfo(...) lifecheck_done()
#define GetConsoleCursorInfo(...) lifecheck_done()
#define SetConsoleTitle(...) lifecheck_done()
#define SetConsoleTitleA(...) lifecheck_done()
#define SetConsoleTitleW(...) lifecheck_done()
#define SetConsoleOutputCP(...) lifecheck_done()
#define SetConsoleCP(...) lifecheck_done()
#define SetConsoleMode(...) lifecheck_done()
#define SetConsoleWindowInfo(...) lifecheck_done()
#define SetConsoleScreenBufferSize(...) lifecheck_done()
#define FillConsoleOutputAttribute(...) lifecheck_done()
#define FillConsoleOutputCharacter(...) (fputs("\033[2J", stdout) >= 0)
#define FillConsoleOutputCharacterA FillConsoleOutputCharacter
#define ShowWindow(...) lifecheck_done()
#define MoveWindow(...) lifecheck_done()
#define Beep(...) lifecheck_done()
#define ZeroMemory(at, size) memset(at, 0, size)

static inline HANDLE GetStdHandle(DWORD which) { return (HANDLE)stdout; }
static inline HWND GetConsoleWindow(void) { return NULL; }
static inline SHORT GetAsyncKeyState(int key) { return 0; }
static inline SHORT GetKeyState(int key) { return 0; }
static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) { *mode = 0; return 1; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD at) { return printf("\033[%d;%dH", at.Y + 1, at.X + 1) > 0; }
static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
    CONSOLE_SCREEN_BUFFER_INFO usual = {{120, 50}, {0, 0}, 7, {0, 0, 119, 49}, {120, 50}};
    *info = usual;
    return 1;
}
static inline DWORD GetTickCount(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
#endif
