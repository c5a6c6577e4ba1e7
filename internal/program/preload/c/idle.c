/* Finds whether every other thread of the run, in any of its processes, is asleep. */

/* One walk over those threads. */
struct walk {
    int reads_states;
    /* busy is also set where /proc does not tell. */
    int busy;
    /* activity changes whenever a thread runs, starts or ends. */
    uint64_t activity;
};

/* The kernel's numbers for the clocks of CPU time; see MAKE_THREAD_CPUCLOCK in its source. */
static int process_clock(unsigned pid) { return ~pid << 3 | 2; }
static int thread_clock(unsigned tid) { return ~tid << 3 | 6; }

static void add_activity(struct walk *walk, int clock) {
    struct timespec used = {0, 0};
    KERNEL(clock_gettime, clock, &used);
    walk->activity += 1 + used.tv_sec + used.tv_nsec;
}

static int read_thread_file(long threads, const char *tid, const char *name, char *to, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "%s/%s", tid, name);
    long file = KERNEL(openat, threads, path, O_RDONLY | O_CLOEXEC);
    long length = KERNEL(read, file, to, size - 1);
    KERNEL(close, file);
    to[length < 0 ? 0 : length] = 0;
    return length >= 0;
}

/* The state follows the name: "52 (life) S 1 52". A thread that waits for a core is not asleep. */
static int is_asleep(long threads, const char *tid) {
    char status[64];
    read_thread_file(threads, tid, "stat", status, sizeof status);
    const char *name_end = strrchr(status, ')');
    return name_end && (name_end[2] == 'S' || name_end[2] == 'Z');
}

static void walk_process(struct walk *walk, long pid);

static void walk_children(struct walk *walk, long threads, const char *tid) {
    char list[1024], *at = list; /* It holds as many processes as the sandbox allows. */
    if (!read_thread_file(threads, tid, "children", list, sizeof list)) walk->busy = 1;
    for (long child; !walk->busy && (child = strtol(at, &at, 10)) > 0;) walk_process(walk, child);
}

static int has_children(void) {
    siginfo_t unused;
    return KERNEL(waitid, P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void walk_process(struct walk *walk, long pid) {
    struct entry { uint64_t inode, next; unsigned short size; char type, name[]; };
    _Alignas(struct entry) char entries[1024];
    char path[64];
    int is_own = pid == KERNEL(getpid), may_have_children = !is_own || has_children();
    long self = KERNEL(gettid), length;

    if (!is_own) add_activity(walk, process_clock(pid));
    snprintf(path, sizeof path, "/proc/%ld/task", pid);
    long threads = KERNEL(openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (threads < 0) walk->busy = 1;
    while (!walk->busy && (length = KERNEL(getdents64, threads, entries, sizeof entries)) > 0) {
        for (long at = 0; at < length && !walk->busy; at += ((struct entry *)(entries + at))->size) {
            const char *name = ((struct entry *)(entries + at))->name;
            long tid = strtol(name, NULL, 10);
            if (tid == 0) continue;
            if (may_have_children) walk_children(walk, threads, name);
            if (tid == self) continue;
            if (is_own) add_activity(walk, thread_clock(tid));
            if (walk->reads_states && !is_asleep(threads, name)) walk->busy = 1;
        }
    }
    KERNEL(close, threads);
}

/* A thread that sleeps until lifecheck has taken its output still has work to do. */
static int output_is_full(void) { return !poll_now(STDOUT_FILENO, POLLOUT); }

/* States are read one by one, so they count only if no thread ran from before the first until after the last. */
static int others_are_idle(void) {
    struct walk before = {0}, states = {.reads_states = 1}, after = {0};
    if (output_is_full()) return 0;
    walk_process(&before, run->first_pid);
    walk_process(&states, run->first_pid);
    if (before.busy || states.busy || output_is_full()) return 0;
    walk_process(&after, run->first_pid);
    return !after.busy && before.activity == after.activity;
}
