/* The keywords of C23, for a compiler that has only a draft of it, as GCC 12 does. */
#if __STDC_VERSION__ < 202311L
#include <assert.h>
#include <stdalign.h>
#include <stdbool.h>
#if defined __clang__ ? __clang_major__ < 16 : __GNUC__ < 13
#define nullptr ((void *)0)
#define constexpr const
#define typeof_unqual typeof
#define thread_local _Thread_local
#endif
#endif
