/* The fast clock. Time passes as usual while any thread has work to do. When none has, every clock
   jumps to the first deadline that a thread waits for, so events keep their order. */

#define MICROSECOND ((nanoseconds)1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)
/* No more than this is skipped in a run, so that an endless loop of pauses stalls and does not spin. */
#define MOST_SKIPPED (3600 * SECOND)
/* A century, which is as good as never and leaves room for sums. */
#define NEVER (SECOND * 86400 * 365 * 100)

static nanoseconds from_timespec(const struct timespec *t) {
    return t->tv_sec >= NEVER / SECOND ? NEVER : t->tv_sec * SECOND + t->tv_nsec;
}

static struct timespec to_timespec(nanoseconds n) { return (struct timespec){n / SECOND, n % SECOND}; }

static nanoseconds skipped(void) { return run ? __atomic_load_n(&run->skipped, __ATOMIC_SEQ_CST) : 0; }

static int read_real_clock(clockid_t clock, struct timespec *to) {
    static int (*call)(clockid_t, struct timespec *);
    if (!call) call = find_real("clock_gettime");
    return call(clock, to);
}

static nanoseconds real_time(clockid_t clock) {
    struct timespec now = {0, 0};
    read_real_clock(clock, &now);
    return from_timespec(&now);
}

static nanoseconds fast_time(clockid_t clock) { return real_time(clock) + skipped(); }

static int counts_cpu_time(clockid_t clock) {
    return clock < 0 || clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
}

/* Returns the first deadline that another thread waits for, on the monotonic clock. */
static nanoseconds first_deadline(nanoseconds at_latest) {
    long self = KERNEL(gettid);
    for (int i = 0; i < MAX_WAITERS; i++) {
        int32_t thread = __atomic_load_n(&run->waiters[i].thread, __ATOMIC_SEQ_CST);
        nanoseconds deadline = run->waiters[i].deadline;
        if (!thread || thread == self || deadline >= at_latest) continue;
        int has_ended = KERNEL(kill, thread, 0) < 0 && errno == ESRCH;
        if (has_ended) __sync_bool_compare_and_swap(&run->waiters[i].thread, thread, 0);
        else at_latest = deadline;
    }
    return at_latest;
}

/* Moves the clocks on to deadline if nothing can happen before it, and returns how far they went. */
static nanoseconds skip_to(nanoseconds deadline) {
    nanoseconds so_far = skipped(), gap = deadline - fast_time(CLOCK_MONOTONIC);
    if (gap > MOST_SKIPPED || run->endless) return 0;
    if (so_far + gap > MOST_SKIPPED) {
        run->endless = 1;
        return 0;
    }
    /* The second look is for a thread that began to wait during the first. */
    if (first_deadline(deadline) < deadline || !others_are_idle() || first_deadline(deadline) < deadline) return 0;
    gap = deadline - real_time(CLOCK_MONOTONIC) - so_far;
    return gap > 0 && __sync_bool_compare_and_swap(&run->skipped, so_far, so_far + gap) ? gap : 0;
}

/* The CPU time that this process would have spent on watching the clock. */
static nanoseconds spin_skipped;

/* A thread that does nothing but read the clock is pausing: while (clock() < goal); */
static void notice_spinning(void) {
    /* A program that times its own work reads the clock less often than this, or less densely. */
    enum { READS_TO_START = 20000, READS_PER_STEP = 500, READS_PER_GAP = 100 };
    const nanoseconds dense = 50 * MICROSECOND, step = 20 * MILLISECOND;
    static __thread nanoseconds last_read;
    static __thread long reads;

    if (!run) return;
    nanoseconds now = real_time(CLOCK_MONOTONIC);
    /* One gap does not end a spin: the thread may only have lost its core. */
    if (now - last_read < dense) reads++;
    else reads = reads > READS_PER_GAP ? reads - READS_PER_GAP : 0;
    last_read = now;
    if (reads < READS_TO_START) return;
    reads -= READS_PER_STEP;
    int before = errno;
    spin_skipped += skip_to(first_deadline(now + skipped() + step));
    last_read = real_time(CLOCK_MONOTONIC);
    errno = before;
}

WRAP(int, clock_gettime, (clockid_t clock, struct timespec *to)) {
    if (counts_cpu_time(clock)) return REAL(clock_gettime)(clock, to);
    notice_spinning();
    int result = REAL(clock_gettime)(clock, to);
    if (result == 0) *to = to_timespec(from_timespec(to) + skipped());
    return result;
}

WRAP(int, gettimeofday, (struct timeval *to, void *zone)) {
    int result = REAL(gettimeofday)(to, zone);
    struct timespec now;
    wrap_clock_gettime(CLOCK_REALTIME, &now);
    if (to) *to = (struct timeval){now.tv_sec, now.tv_nsec / MICROSECOND};
    return result;
}

WRAP(time_t, time, (time_t *to)) {
    struct timespec now;
    wrap_clock_gettime(CLOCK_REALTIME, &now);
    if (to) *to = now.tv_sec;
    return now.tv_sec;
}

WRAP(int, timespec_get, (struct timespec *to, int base)) {
    if (base != TIME_UTC) return REAL(timespec_get)(to, base);
    wrap_clock_gettime(CLOCK_REALTIME, to);
    return base;
}

WRAP(clock_t, clock, (void)) {
    notice_spinning();
    return REAL(clock)() + spin_skipped / (SECOND / CLOCKS_PER_SEC);
}

/* Java 11 and older take their clock straight from librt, and must find this one instead.
   The call is a tail call, because dlopen searches by who called it. */
#pragma GCC push_options
#pragma GCC optimize("O2")
WRAP(void *, dlopen, (const char *name, int flags)) {
    int is_javas_clock = name && strcmp(name, "librt.so.1") == 0 && strcmp(program_invocation_short_name, "java") == 0;
#ifdef __clang__
    __attribute__((musttail))
#endif
    return REAL(dlopen)(is_javas_clock ? NULL : name, flags);
}
#pragma GCC pop_options
