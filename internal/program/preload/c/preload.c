/* The library that is loaded into every process of a run. It stands between a program and the C library.

   It calls the kernel directly, and of the C library only what has a reserved name: a student's own
   kill(), read() or time would otherwise be taken for the system's. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#if !defined(__linux__) || !defined(__LP64__)
#error "only 64-bit Linux is supported"
#endif

/* WRAP starts the function that takes the place of the C library's, which REAL then names. */
#define WRAP(type, name, parameters) \
    static void *next_##name __attribute__((unused)); \
    type wrap_##name parameters __asm__(#name); \
    type wrap_##name parameters
#define REAL(name) ((__typeof__(&wrap_##name))find_once(&next_##name, #name))

static void *find_real(const char *name) {
    void *found = NULL;
#ifdef __GLIBC__
    /* Asked for no version, older glibcs give the condition variables of 2002. */
    if (strncmp(name, "pthread_cond_", strlen("pthread_cond_")) == 0) found = dlvsym(RTLD_NEXT, name, "GLIBC_2.3.2");
#endif
    return found ? found : dlsym(RTLD_NEXT, name);
}

static void *find_once(void **found, const char *name) {
    if (!*found) *found = find_real(name);
    return *found;
}

static long kernel_call(long number, long a, long b, long c, long d, long e, long f) {
    static long (*call)(long, ...);
    if (!call) call = find_real("syscall");
    return call(number, a, b, c, d, e, f);
}
#define KERNEL(...) KERNEL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define KERNEL_PADDED(name, a, b, c, d, e, f, ...) \
    kernel_call(SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

typedef int64_t nanoseconds;
enum { MAX_WAITERS = 128, MAX_OUTPUTS = 64, MAX_EVENTS = 2000 };

/* What all the processes of a run share, in a mapped file. report.go reads the first group. */
static struct {
    nanoseconds skipped;  /* how far the clocks are ahead */
    int32_t first_pid;    /* 0 until the library has been loaded */
    int32_t waiting;      /* timed waits in progress */
    int32_t endless;      /* the program has paused for longer than any that ends */
    int32_t asked;        /* it read more of standard input than was given */
    int32_t read_to_end;  /* and went on to its end */

    int32_t events;
    uint64_t stdin_inode, stdout_inode;
    uint64_t outputs[MAX_OUTPUTS];
    struct { int32_t thread; nanoseconds deadline; } waiters[MAX_WAITERS];
} *run;

/* The settings, which preload.go explains. output is NULL unless the scenario asks for a file. */
static const char *folder, *input, *output, *log_path;
static long spare_newlines;

/* Adds a record to the log: a letter, a path and a zero byte. */
static void log_event(char kind, const char *path) {
    char record[PATH_MAX + 2];
    size_t length = strnlen(path, PATH_MAX);
    if (__sync_fetch_and_add(&run->events, 1) >= MAX_EVENTS) return;
    record[0] = kind;
    memcpy(record + 1, path, length);
    record[length + 1] = 0;
    long log = KERNEL(openat, AT_FDCWD, log_path, O_WRONLY | O_APPEND | O_CLOEXEC);
    KERNEL(write, log, record, length + 2);
    KERNEL(close, log);
}

/* Returns 0 for what is not a pipe. */
static uint64_t pipe_inode(int fd) {
    struct stat status;
    return KERNEL(fstat, fd, &status) == 0 && S_ISFIFO(status.st_mode) ? status.st_ino : 0;
}

/* Returns what poll() says of fd at this moment. */
static int poll_now(int fd, short events) {
    struct pollfd one = {fd, events, 0};
    struct timespec no_time = {0, 0};
    KERNEL(ppoll, &one, 1, &no_time);
    return one.revents;
}

#include "files.c"
#include "keyboard.c"
#include "idle.c"
#include "clock.c"
#include "waits.c"

/* Node asks for a file's status this way, and C++ waits for a future. */
WRAP(long, syscall, (long number, long a, long b, long c, long d, long e, long f)) {
    if (number == SYS_futex && is_timed_futex(b, d)) return wait_on_futex(a, b, c, (struct timespec *)d, f);
#ifdef SYS_statx
    if (number == SYS_statx) {
        const char *path = (const char *)b;
        WITH_PATH(long, a, READING, kernel_call(number, a, (long)path, c, d, e, f), result < 0);
    }
#endif
    return kernel_call(number, a, b, c, d, e, f);
}

/* A copy is kept, since a program may overwrite its environment. */
static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value ? strdup(value) : NULL;
}

__attribute__((constructor)) static void start(void) {
    const char *state = getenv("LIFECHECK_STATE"), *spare = getenv("LIFECHECK_SPARE_NEWLINES");
    folder = setting("LIFECHECK_FOLDER");
    input = setting("LIFECHECK_INPUT");
    output = setting("LIFECHECK_OUTPUT");
    log_path = setting("LIFECHECK_LOG");
    if (!state || !spare || !folder || !log_path) return;
    spare_newlines = strtol(spare, NULL, 10);

    int before = errno;
    long file = KERNEL(openat, AT_FDCWD, state, O_RDWR | O_CLOEXEC);
    long mapped = KERNEL(mmap, NULL, sizeof *run, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    KERNEL(close, file);
    errno = before;
    if (mapped == -1) return;
    run = (void *)mapped;
    if (__sync_bool_compare_and_swap(&run->first_pid, 0, KERNEL(getpid))) {
        run->stdin_inode = pipe_inode(STDIN_FILENO);
        run->stdout_inode = pipe_inode(STDOUT_FILENO);
    }
}
