/* Notices when a program reads past the scenario's standard input, into the spare newlines that follow it. */

/* Written to standard output at that moment, and taken out again by report.go. */
static const char question_mark[] = "\0lifecheck: question\0";

/* Set when a thread was just told how much is waiting. Java then reads ahead, though the program has not asked. */
static __thread int reads_ahead;

static int is_keyboard(int fd) { return run && run->stdin_inode && pipe_inode(fd) == run->stdin_inode; }

/* Returns how much of the given input is unread: less than 0 once spare newlines are gone.
   While lifecheck is still writing the answer may be too low, and complete is 0. */
static long given_unread(int fd, int *complete) {
    int waiting = 0;
    *complete = poll_now(fd, POLLIN) & POLLHUP;
    KERNEL(ioctl, fd, FIONREAD, &waiting);
    return waiting - spare_newlines;
}

static void note_question(void) {
    if (!__sync_bool_compare_and_swap(&run->asked, 0, 1) || pipe_inode(STDOUT_FILENO) != run->stdout_inode) return;
    fflush(stdout);
    KERNEL(write, STDOUT_FILENO, question_mark, sizeof question_mark - 1);
}

/* A read stops at the end of what is given, so that one beyond it shows that the program wants more. */
WRAP(ssize_t, read, (int fd, void *to, size_t size)) {
    if (size == 0 || !is_keyboard(fd)) return REAL(read)(fd, to, size);
    int complete;
    long given = given_unread(fd, &complete);
    if (given > 0 && size > (size_t)given) size = given;
    if (given <= 0 && complete && !reads_ahead) note_question();
    reads_ahead = 0;
    ssize_t result = REAL(read)(fd, to, size);
    if (result == 0) run->read_to_end = 1;
    return result;
}

WRAP(int, ioctl, (int fd, unsigned long request, void *argument)) {
    int result = REAL(ioctl)(fd, request, argument);
    if (request == FIONREAD && result == 0 && is_keyboard(fd)) reads_ahead = *(int *)argument > 0;
    return result;
}

/* The C library fills a stream's buffer by a call that cannot be wrapped, so what is left is counted afterwards. */
static void after_reading(FILE *stream) {
#ifdef __GLIBC__
    if (stream != stdin || !run || run->read_to_end) return;
    long buffered = stream->_IO_read_end - stream->_IO_read_ptr;
    int before = errno, complete;
    if (buffered < spare_newlines && is_keyboard(STDIN_FILENO)) {
        if (given_unread(STDIN_FILENO, &complete) + buffered < 0 && complete) note_question();
        if (feof(stream)) run->read_to_end = 1;
    }
    errno = before;
#endif
}

#define WRAP_READER(type, name, stream, parameters, arguments) \
    WRAP(type, name, parameters) { \
        type result = REAL(name) arguments; \
        after_reading(stream); \
        return result; \
    }
WRAP_READER(int, getchar, stdin, (void), ())
WRAP_READER(int, getc, from, (FILE *from), (from))
WRAP_READER(int, fgetc, from, (FILE *from), (from))
WRAP_READER(int, getwc, from, (FILE *from), (from))
WRAP_READER(char *, gets, stdin, (char *to), (to))
WRAP_READER(char *, fgets, from, (char *to, int size, FILE *from), (to, size, from))
WRAP_READER(char *, __fgets_chk, from, (char *to, size_t room, int size, FILE *from), (to, room, size, from))
WRAP_READER(size_t, fread, from, (void *to, size_t size, size_t count, FILE *from), (to, size, count, from))
WRAP_READER(ssize_t, getline, from, (char **to, size_t *size, FILE *from), (to, size, from))
WRAP_READER(ssize_t, getdelim, from, (char **to, size_t *size, int end, FILE *from), (to, size, end, from))
WRAP_READER(ssize_t, __getdelim, from, (char **to, size_t *size, int end, FILE *from), (to, size, end, from))

#define WRAP_VARIADIC(name, prefix, stream, parameters) \
    int wrap_##name parameters __asm__(#name); \
    int wrap_##name parameters { \
        va_list values; \
        va_start(values, format); \
        int result = wrap_##prefix##vfscanf(stream, format, values); \
        va_end(values); \
        return result; \
    }
/* glibc has a scanf for each standard of C. */
#define WRAP_SCANF(prefix) \
    WRAP_READER(int, prefix##vfscanf, from, (FILE *from, const char *format, va_list values), (from, format, values)) \
    WRAP_VARIADIC(prefix##scanf, prefix, stdin, (const char *format, ...)) \
    WRAP_VARIADIC(prefix##fscanf, prefix, from, (FILE *from, const char *format, ...))
WRAP_SCANF()
WRAP_SCANF(__isoc99_)
WRAP_SCANF(__isoc23_)
