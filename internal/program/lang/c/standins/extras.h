/* Functions of Windows and DOS compilers. Each is one line, and a program gets only the lines
   of those that it calls and does not define. Names that begin with lifecheck are always given. */
#ifndef LIFECHECK_EXTRAS
#define LIFECHECK_EXTRAS
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
static inline void lifecheck_pause(long ms) { struct timespec t = {ms / 1000, ms % 1000 * 1000000}; nanosleep(&t, NULL); }
static inline int lifecheck_key(void) { int c = getchar(); if (c == EOF) exit(0); return c == '\n' ? '\r' : c; }
static inline int lifecheck_hit(void) { static long asked; return ++asked > 1000000; }
static inline char *lifecheck_digits(long n, char *to, int base) { sprintf(to, base == 16 ? "%lx" : base == 8 ? "%lo" : "%ld", n); return to; }
static inline char *lifecheck_recase(char *text, char first) { for (char *c = text; *c; c++) if (*c >= first && *c < first + 26) *c ^= 32; return text; }
static inline char *lifecheck_line(char *to, size_t size) { if (!fgets(to, size, stdin)) return NULL; to[strcspn(to, "\n")] = 0; return to; }
#define errno_t int
#define __int64 long long
static inline int getch(void) { return lifecheck_key(); }
static inline int _getch(void) { return lifecheck_key(); }
static inline int getche(void) { return lifecheck_key(); }
static inline int _getche(void) { return lifecheck_key(); }
static inline int kbhit(void) { return lifecheck_hit(); }
static inline int _kbhit(void) { return lifecheck_hit(); }
static inline void Sleep(unsigned long ms) { lifecheck_pause(ms); }
static inline void _sleep(unsigned long ms) { lifecheck_pause(ms); }
static inline void delay(unsigned ms) { lifecheck_pause(ms); }
static inline void clrscr(void) { fputs("\033[2J\033[H", stdout); }
static inline void gotoxy(int x, int y) { printf("\033[%d;%dH", y, x); }
static inline void randomize(void) { srand(time(NULL)); }
static inline int fopen_s(FILE **f, const char *name, const char *mode) { *f = fopen(name, mode); return *f ? 0 : errno; }
static inline char *itoa(long n, char *to, int base) { return lifecheck_digits(n, to, base); }
static inline char *_itoa(long n, char *to, int base) { return lifecheck_digits(n, to, base); }
#define textcolor(colour) ((void)0)
#define textbackground(colour) ((void)0)
#define cprintf(...) printf(__VA_ARGS__)
#define _cprintf(...) printf(__VA_ARGS__)
#define putch(c) putchar(c)
#define _putch(c) putchar(c)
#define printf_s(...) printf(__VA_ARGS__)
#define fprintf_s(...) fprintf(__VA_ARGS__)
#define stricmp(a, b) strcasecmp(a, b)
#define _stricmp(a, b) strcasecmp(a, b)
#define strcmpi(a, b) strcasecmp(a, b)
#define strlwr(text) lifecheck_recase(text, 'A')
#define _strlwr(text) lifecheck_recase(text, 'A')
#define strupr(text) lifecheck_recase(text, 'a')
#define _strupr(text) lifecheck_recase(text, 'a')
#define _snprintf(...) snprintf(__VA_ARGS__)
#define localtime_s(to, time) (localtime_r(time, to) == NULL)
#define _strdup(text) strdup(text)
#define strtok_s(text, marks, rest) strtok_r(text, marks, rest)
#define _countof(array) (sizeof(array) / sizeof *(array))
/* The size, where it is given, is the middle argument. */
#define LIFECHECK_LAST(a, b, c, ...) c
#define strcpy_s(to, ...) (strcpy(to, LIFECHECK_LAST(0, __VA_ARGS__, __VA_ARGS__, 0)), 0)
#define strcat_s(to, ...) (strcat(to, LIFECHECK_LAST(0, __VA_ARGS__, __VA_ARGS__, 0)), 0)
#define gets_s(...) LIFECHECK_GETS(__VA_ARGS__, sizeof(__VA_ARGS__), 0)
#define LIFECHECK_GETS(to, size, ...) lifecheck_line(to, size)
#define sprintf_s(to, ...) lifecheck_sprintf(to, __VA_ARGS__)
#define scanf_s(...) lifecheck_scanf(stdin, NULL, __VA_ARGS__)
#define fscanf_s(from, ...) lifecheck_scanf(from, NULL, __VA_ARGS__)
#define sscanf_s(from, ...) lifecheck_scanf(NULL, from, __VA_ARGS__)
#ifdef __cplusplus
static inline int lifecheck_sprintf(char *to, size_t size, const char *format, ...) { va_list v; va_start(v, format); return vsnprintf(to, size, format, v); }
static inline int lifecheck_sprintf(char *to, const char *format, ...) { va_list v; va_start(v, format); return vsprintf(to, format, v); }
#else
#define lifecheck_sprintf snprintf
#endif
/* scanf_s takes a size after each %c, %s and %[, which scanf must not see. */
static inline int lifecheck_scanf(FILE *file, const char *text, const char *format, ...) {
    void *p[12] = {0};
    int n = 0;
    const char *at = format;
    va_list v;
    va_start(v, format);
    while (n < 12 && (at = strchr(at, '%')) != NULL) {
        int skipped = at[1] == '%' || at[1] == '*';
        at += 1 + strspn(at + 1, "*0123456789hlLzjt");
        if (!skipped) p[n++] = va_arg(v, void *);
        if (!skipped && (*at == 'c' || *at == 's' || *at == '[')) va_arg(v, unsigned);
        if (*at) at++;
    }
    va_end(v);
    if (file) return fscanf(file, format, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11]);
    return sscanf(text, format, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11]);
}
#endif
