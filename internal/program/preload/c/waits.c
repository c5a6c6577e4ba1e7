/* Timed waits, on the fast clock. Each is made in short slices of real time, between which the clock may jump. */

#define FIRST_SLICE (100 * MICROSECOND)
#define LONGEST_SLICE (10 * MILLISECOND)

struct wait {
    /* deadline is on the fast monotonic clock. */
    nanoseconds deadline, slice;
    /* slot is the wait's place among run->waiters, or -1 if it does not move the clock. */
    int slot;
    int slices_made;
    /* mutex is let go while the other threads are looked at: one may need it to end this wait. */
    pthread_mutex_t *mutex;
};

/* These threads wake many times a second for as long as the program lives, and it never waits for them. */
static int is_housekeeper(void) {
    static const char *const names[] = {
        "lifecheck", "VM ", "C1 Compiler", "C2 Compiler", "G1 ", "GC Thread", "Sweeper thread", "Service Thread",
        "Monitor Deflati", "Common-Cleaner", "process reaper", "AWT-Shutdown",
    };
    char name[16] = "";
    KERNEL(prctl, PR_GET_NAME, name);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (starts_with(name, names[i])) return 1;
    }
    return 0;
}

static struct wait wait_for(nanoseconds length) {
    struct wait wait = {fast_time(CLOCK_MONOTONIC) + length, FIRST_SLICE, -1};
    if (!run || length <= 0 || is_housekeeper()) return wait;
    int32_t self = KERNEL(gettid);
    for (int i = 0; i < MAX_WAITERS && wait.slot < 0; i++) {
        if (__sync_bool_compare_and_swap(&run->waiters[i].thread, 0, self)) wait.slot = i;
    }
    if (wait.slot >= 0) {
        run->waiters[wait.slot].deadline = wait.deadline;
        __sync_fetch_and_add(&run->waiting, 1);
    }
    return wait;
}

static struct wait wait_until(clockid_t clock, const struct timespec *end) {
    return wait_for(from_timespec(end) - fast_time(clock));
}

static nanoseconds time_left(const struct wait *wait) {
    nanoseconds left = wait->deadline - fast_time(CLOCK_MONOTONIC);
    return left > 0 ? left : 0;
}

/* Returns how long to wait next, in real time. */
static nanoseconds next_slice(struct wait *wait) {
    if (wait->slot < 0) return time_left(wait);
    /* The first slice is empty: what the thread waits for may be there already. */
    if (wait->slices_made++ == 0) return 0;
    int before = errno;
    if (wait->mutex) pthread_mutex_unlock(wait->mutex);
    skip_to(wait->deadline);
    if (wait->mutex) pthread_mutex_lock(wait->mutex);
    errno = before;
    nanoseconds left = time_left(wait), slice = wait->slice;
    if (2 * slice <= LONGEST_SLICE) wait->slice *= 2;
    return left < slice ? left : slice;
}

static void end_wait(struct wait *wait) {
    if (wait->slot < 0) return;
    __atomic_store_n(&run->waiters[wait->slot].thread, 0, __ATOMIC_SEQ_CST);
    __sync_fetch_and_sub(&run->waiting, 1);
}

/* Repeats call, which sets result, for as long as it times out and the wait has time left.
   The call takes its slice as length, or as SLICE_END. */
#define IN_SLICES(wait, call, timed_out) \
    long result; \
    do { \
        struct timespec length = to_timespec(next_slice(&wait)); \
        result = call; \
    } while ((timed_out) && time_left(&wait) > 0); \
    end_wait(&wait)
/* The kernel lets an empty wait take 50 microseconds, unless its end is long past. */
#define SLICE_END(clock) \
    (length = to_timespec(from_timespec(&length) ? real_time(clock) + from_timespec(&length) : 0), &length)
#define SLICE_MILLISECONDS (int)((from_timespec(&length) + MILLISECOND - 1) / MILLISECOND)

static int is_valid(const struct timespec *t) { return t && t->tv_sec >= 0 && t->tv_nsec >= 0 && t->tv_nsec < SECOND; }

WRAP(int, clock_nanosleep, (clockid_t clock, int flags, const struct timespec *t, struct timespec *left)) {
    if (!is_valid(t) || counts_cpu_time(clock)) return REAL(clock_nanosleep)(clock, flags, t, left);
    struct wait wait = flags & TIMER_ABSTIME ? wait_until(clock, t) : wait_for(from_timespec(t));
    IN_SLICES(wait, REAL(clock_nanosleep)(clock, TIMER_ABSTIME, SLICE_END(clock), NULL), result == 0);
    if (result != 0 && left && !(flags & TIMER_ABSTIME)) *left = to_timespec(time_left(&wait));
    return result;
}

WRAP(int, nanosleep, (const struct timespec *length, struct timespec *left)) {
    int error = wrap_clock_nanosleep(CLOCK_MONOTONIC, 0, length, left);
    if (error) errno = error;
    return error ? -1 : 0;
}

WRAP(int, thrd_sleep, (const struct timespec *length, struct timespec *left)) { return wrap_nanosleep(length, left); }

WRAP(int, usleep, (unsigned microseconds)) {
    struct timespec length = to_timespec(microseconds * MICROSECOND);
    return wrap_nanosleep(&length, NULL);
}

WRAP(unsigned, sleep, (unsigned seconds)) {
    struct timespec length = {seconds, 0}, left = {0, 0};
    wrap_nanosleep(&length, &left);
    return left.tv_sec;
}

/* The kernel's timer cannot be hurried, so the run counts as waiting from here on. */
WRAP(unsigned, alarm, (unsigned seconds)) {
    if (run && seconds > 0) __sync_fetch_and_add(&run->waiting, 1);
    return REAL(alarm)(seconds);
}

/* For calls whose timeout is in milliseconds, and that return 0 when it passes. */
#define WRAP_POLL(name, parameters, arguments) \
    WRAP(int, name, parameters) { \
        if (timeout <= 0) return REAL(name) arguments; \
        struct wait wait = wait_for(timeout * MILLISECOND); \
        IN_SLICES(wait, (timeout = SLICE_MILLISECONDS, REAL(name) arguments), result == 0); \
        return result; \
    }
WRAP_POLL(poll, (void *fds, nfds_t count, int timeout), (fds, count, timeout))
WRAP_POLL(epoll_wait, (int fd, void *to, int room, int timeout), (fd, to, room, timeout))
WRAP_POLL(epoll_pwait, (int fd, void *to, int room, int timeout, void *mask), (fd, to, room, timeout, mask))

WRAP(int, ppoll, (void *fds, nfds_t count, const struct timespec *timeout, void *mask)) {
    if (!is_valid(timeout)) return REAL(ppoll)(fds, count, timeout, mask);
    struct wait wait = wait_for(from_timespec(timeout));
    IN_SLICES(wait, REAL(ppoll)(fds, count, &length, mask), result == 0);
    return result;
}

/* A select that times out empties its three sets, so each slice starts from a copy. */
static void copy_sets(int count, fd_set *to[3], fd_set *from[3]) {
    for (int i = 0; i < 3; i++) {
        if (to[i] && from[i]) memcpy(to[i], from[i], (count + CHAR_BIT - 1) / CHAR_BIT);
    }
}

WRAP(int, pselect, (int count, fd_set *in, fd_set *out, fd_set *other, const struct timespec *timeout, void *mask)) {
    if (!is_valid(timeout) || (unsigned)count > FD_SETSIZE) return REAL(pselect)(count, in, out, other, timeout, mask);
    fd_set copies[3], *saved[3] = {copies, copies + 1, copies + 2}, *sets[3] = {in, out, other};
    copy_sets(count, saved, sets);
    struct wait wait = wait_for(from_timespec(timeout));
    IN_SLICES(wait, (copy_sets(count, sets, saved), REAL(pselect)(count, in, out, other, &length, mask)), result == 0);
    return result;
}

WRAP(int, select, (int count, fd_set *in, fd_set *out, fd_set *other, struct timeval *timeout)) {
    if (!timeout) return REAL(select)(count, in, out, other, timeout);
    nanoseconds whole = from_timespec(&(struct timespec){timeout->tv_sec, timeout->tv_usec * MICROSECOND});
    struct wait span = {fast_time(CLOCK_MONOTONIC) + whole};
    struct timespec length = to_timespec(whole);
    int result = wrap_pselect(count, in, out, other, &length, NULL);
    length = to_timespec(time_left(&span));
    *timeout = (struct timeval){length.tv_sec, length.tv_nsec / MICROSECOND};
    return result;
}

#define FAILED_BY_TIME (result < 0 && errno == ETIMEDOUT)
#define ERROR_BY_TIME (result == ETIMEDOUT)

/* For calls that take the time at which to give up. */
#define WRAP_UNTIL(name, clock, timed_out, parameters, arguments) \
    WRAP(int, name, parameters) { \
        if (!is_valid(end)) return REAL(name) arguments; \
        struct wait wait = wait_until(clock, end); \
        IN_SLICES(wait, (end = SLICE_END(clock), REAL(name) arguments), timed_out); \
        return result; \
    }
#define END const struct timespec *end
#define WRAP_LOCK(timed, clocked, timed_out) \
    WRAP_UNTIL(timed, CLOCK_REALTIME, timed_out, (void *lock, END), (lock, end)) \
    WRAP_UNTIL(clocked, clock, timed_out, (void *lock, clockid_t clock, END), (lock, clock, end))
WRAP_LOCK(sem_timedwait, sem_clockwait, FAILED_BY_TIME)
WRAP_LOCK(pthread_mutex_timedlock, pthread_mutex_clocklock, ERROR_BY_TIME)
WRAP_LOCK(pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock, ERROR_BY_TIME)
WRAP_LOCK(pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock, ERROR_BY_TIME)
WRAP_UNTIL(pthread_timedjoin_np, CLOCK_REALTIME, ERROR_BY_TIME, (pthread_t thread, void *to, END), (thread, to, end))

/* A signal that comes between two slices would be lost, so signals are counted. Conditions that
   share a count only wake each other early, which POSIX allows. */
static unsigned *signal_count(const void *condition) {
    enum { COUNTS = 4093 }; /* A prime spreads aligned addresses. */
    static unsigned counts[COUNTS];
    return &counts[(uintptr_t)condition % COUNTS];
}

#define WRAP_SIGNAL(name) \
    WRAP(int, name, (void *condition)) { \
        __sync_fetch_and_add(signal_count(condition), 1); \
        return REAL(name)(condition); \
    }
WRAP_SIGNAL(pthread_cond_signal)
WRAP_SIGNAL(pthread_cond_broadcast)

/* A condition does not tell its clock, but the calendar is decades ahead of the time since booting. */
static clockid_t clock_of(const struct timespec *end) {
    return from_timespec(end) > real_time(CLOCK_REALTIME) / 2 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
}

#define WRAP_CONDITION(name, which_clock, parameters, arguments) \
    WRAP(int, name, parameters) { \
        if (!is_valid(end)) return REAL(name) arguments; \
        clockid_t its_clock = which_clock; \
        volatile unsigned *count = signal_count(condition); \
        unsigned signals = *count; \
        struct wait wait = wait_until(its_clock, end); \
        wait.mutex = mutex; \
        IN_SLICES(wait, *count != signals ? 0 : (end = SLICE_END(its_clock), REAL(name) arguments), ERROR_BY_TIME); \
        return result; \
    }
WRAP_CONDITION(pthread_cond_timedwait, clock_of(end), (void *condition, void *mutex, END), (condition, mutex, end))
WRAP_CONDITION(pthread_cond_clockwait, clock, (void *condition, void *mutex, clockid_t clock, END),
               (condition, mutex, clock, end))

/* From linux/futex.h, which need not be installed. */
enum { FUTEX_WAIT_FOR = 0, FUTEX_WAIT_UNTIL = 9, FUTEX_COMMAND = 127, FUTEX_BY_CALENDAR = 256 };

static int is_timed_futex(long operation, long timeout) {
    int command = operation & FUTEX_COMMAND;
    return (command == FUTEX_WAIT_FOR || command == FUTEX_WAIT_UNTIL) && is_valid((struct timespec *)timeout);
}

static long wait_on_futex(long word, long operation, long value, const struct timespec *t, long bits) {
    clockid_t clock = operation & FUTEX_BY_CALENDAR ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    int until = (operation & FUTEX_COMMAND) == FUTEX_WAIT_UNTIL;
    struct wait wait = until ? wait_until(clock, t) : wait_for(from_timespec(t));
    IN_SLICES(wait, KERNEL(futex, word, operation, value, until ? SLICE_END(clock) : &length, 0, bits), FAILED_BY_TIME);
    return result;
}
