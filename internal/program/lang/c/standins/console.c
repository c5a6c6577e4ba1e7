/* Linked into each C and C++ program, so that it prints as it would on a terminal:
   text before a crash or a stall is kept, at far less cost than no buffer at all.
   It calls nothing that a beginner is likely to have as a name of their own. */
#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32
__attribute__((constructor)) static void start(void) { setvbuf(stdout, NULL, _IONBF, 0); }
#else
#include <pthread.h>
#include <signal.h>
#include <sys/select.h>
#include <time.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

static int may_buffer;

static void crashed(int number) {
    if (ftrylockfile(stdout) == 0) fflush(stdout);
    pthread_kill(pthread_self(), number);
}

/* A last line with no newline would otherwise be lost when a stalled program is stopped. */
static void *keep_flushing(void *unused) {
    struct timespec t = {0, 50000000};
#ifdef __linux__
    prctl(PR_SET_NAME, "lifecheck"); /* By this the run-time library knows that the wait is no pause. */
#endif
    for (;;) {
        pselect(0, NULL, NULL, NULL, &t, NULL);
        if (ftrylockfile(stdout) == 0) {
            fflush(stdout);
#ifdef __GLIBC__
            /* A write for each line must not cost a chatty program its CPU time. */
            struct timespec used;
            clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
            if (may_buffer && (used.tv_sec > 0 || used.tv_nsec > 200000000)) setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
#endif
            funlockfile(stdout);
        }
    }
    return unused;
}

__attribute__((constructor)) static void start(void) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
    static struct sigaction action;
    stack_t spare = {0};
    sigset_t all, before;
    pthread_t flusher;

    may_buffer = getenv("LIFECHECK_MAY_BUFFER") != NULL;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

    /* The handler needs a stack of its own when the program has overflowed its one. */
    spare.ss_size = 1 << 18;
    spare.ss_sp = malloc(spare.ss_size);
    sigaltstack(&spare, NULL);
    action.sa_handler = crashed;
    action.sa_flags = SA_RESETHAND | SA_ONSTACK;
    for (unsigned i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &action, NULL);

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_create(&flusher, NULL, keep_flushing, NULL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
#endif
