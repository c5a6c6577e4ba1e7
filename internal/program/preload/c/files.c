/* Leads the paths of a student's own computer to the run's input and output, and logs what is sought in vain. */

enum access { READING, CREATING };

/* The kinds of event, as report.go knows them. */
enum { SERVED_INPUT = 'i', SERVED_OUTPUT = 'o', TURNED_SLASHES = 's', STAYED = 'd', MISSED = 'm' };

static int can_access(int dir, const char *path, int mode) { return KERNEL(faccessat, dir, path, mode) == 0; }

static int starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

/* As in A:life.txt. */
static int has_drive(const char *path) {
    char letter = path[0] | ('a' - 'A');
    return letter >= 'a' && letter <= 'z' && path[1] == ':';
}

static const char *last_part(const char *path) {
    const char *part = has_drive(path) ? path + 2 : path;
    for (const char *at = part; *at; at++) {
        if (*at == '/' || *at == '\\') part = at + 1;
    }
    return part;
}

static int has_name_of(const char *path, const char *file) {
    return file && *file && strcasecmp(last_part(path), last_part(file)) == 0;
}

/* Runtimes seek hundreds of their own files in these. */
static int is_system_path(const char *path) {
    static const char *const roots[] = {"/usr/", "/lib", "/bin/", "/etc/", "/proc/", "/sys/", "/dev/", "/nix/"};
    if (starts_with(path, folder)) return 0;
    for (size_t i = 0; i < sizeof roots / sizeof *roots; i++) {
        if (starts_with(path, roots[i])) return 1;
    }
    return 0;
}

static const char *in_run_folder(const char *name, char *to) {
    snprintf(to, PATH_MAX, "%s/%s", folder, name);
    return to;
}

static int exists_with_slashes(int dir, const char *path, char *to) {
    strcpy(to, path);
    for (char *at = to; (at = strchr(at, '\\'));) *at = '/';
    return can_access(dir, to, F_OK);
}

static int lacks_folder(int dir, const char *path) {
    char parent[PATH_MAX] = {0};
    memcpy(parent, path, last_part(path) - path);
    return *parent && !can_access(dir, parent, W_OK);
}

/* Reports whether a path was led to an output file before, so that the program can read it back. */
static int is_known_output(const char *path, int remember) {
    uint64_t hash = 1;
    for (const char *at = path; *at; at++) hash = hash * 131 + *at; /* Any prime above ASCII would do. */
    uint64_t *slot = &run->outputs[hash % MAX_OUTPUTS];
    if (remember) *slot = hash;
    return *slot == hash;
}

static const char *lead_to_output(int dir, const char *path, enum access access, char *to) {
    int named = has_name_of(path, output);
    const char *name = named ? output : last_part(path);
    if (!*name || strcmp(path, name) == 0) return path;
    in_run_folder(name, to);
    if (access == READING) return is_known_output(path, 0) ? to : path;
    int as_it_should_be = strcmp(path, to) == 0 || (starts_with(path, "./") && strcmp(path + 2, name) == 0);
    if (as_it_should_be || !(named || lacks_folder(dir, path))) return path;
    is_known_output(path, 1);
    log_event(SERVED_OUTPUT, path);
    return to;
}

static const char *lead_missing(int dir, const char *path, enum access access, char *to) {
    if (access == READING && has_name_of(path, input) && !is_known_output(path, 0)) {
        log_event(SERVED_INPUT, path);
        return in_run_folder(input, to);
    }
    if (strchr(path, '\\') && exists_with_slashes(dir, path, to)) {
        log_event(TURNED_SLASHES, path);
        return to;
    }
    return output && !is_system_path(path) ? lead_to_output(dir, path, access, to) : path;
}

/* Returns the path to use in the place of one that the program gave. It may be written in to. */
static const char *lead(int dir, const char *path, enum access access, char *to) {
    if (!run || !path || strnlen(path, PATH_MAX) == PATH_MAX) return path;
    int before = errno;
    int may_be_led = output || has_name_of(path, input) || strchr(path, '\\');
    if (may_be_led && *path && !can_access(dir, path, F_OK)) path = lead_missing(dir, path, access, to);
    errno = before;
    return path;
}

/* A sandbox refuses some paths that would be missing under another. */
static int says_missing(int error) { return error == ENOENT || error == EACCES || error == EROFS; }

static void log_failure(const char *path) {
    int error = errno;
    if (run && says_missing(error) && *path && !is_system_path(path)) log_event(MISSED, path);
    errno = error;
}

/* The body of a function that makes a call with the variable path. */
#define WITH_PATH(type, dir, access, call, failed) \
    char led[PATH_MAX]; \
    path = lead(dir, path, access, led); \
    type result = call; \
    if (failed) log_failure(path); \
    return result

#define OPENING (flags & O_CREAT ? CREATING : READING)
#define STREAMING (*mode == 'r' ? READING : CREATING)
#define WRAP_INT(name, dir, access, parameters, arguments) \
    WRAP(int, name, parameters) { WITH_PATH(int, dir, access, REAL(name) arguments, result < 0); }
#define WRAP_POINTER(name, access, parameters, arguments) \
    WRAP(void *, name, parameters) { WITH_PATH(void *, AT_FDCWD, access, REAL(name) arguments, !result); }
/* Programs built before glibc 2.33 call these, which later ones keep but do not let dlsym find. */
#define WRAP_OLD_STAT(name, dir, flags, parameters) \
    int wrap_##name parameters __asm__(#name); \
    int wrap_##name parameters { WITH_PATH(int, dir, READING, KERNEL(newfstatat, dir, path, to, flags), result < 0); }

/* Each of these has a twin whose name ends in 64. */
#define WRAP_FAMILY(bits) \
    WRAP_INT(open##bits, AT_FDCWD, OPENING, (const char *path, int flags, int mode), (path, flags, mode)) \
    WRAP_INT(openat##bits, dir, OPENING, (int dir, const char *path, int flags, int mode), (dir, path, flags, mode)) \
    WRAP_INT(__open##bits##_2, AT_FDCWD, OPENING, (const char *path, int flags), (path, flags)) \
    WRAP_INT(__openat##bits##_2, dir, OPENING, (int dir, const char *path, int flags), (dir, path, flags)) \
    WRAP_INT(creat##bits, AT_FDCWD, CREATING, (const char *path, int mode), (path, mode)) \
    WRAP_INT(stat##bits, AT_FDCWD, READING, (const char *path, void *to), (path, to)) \
    WRAP_INT(lstat##bits, AT_FDCWD, READING, (const char *path, void *to), (path, to)) \
    WRAP_INT(fstatat##bits, dir, READING, (int dir, const char *path, void *to, int flags), (dir, path, to, flags)) \
    WRAP_OLD_STAT(__xstat##bits, AT_FDCWD, 0, (int version, const char *path, void *to)) \
    WRAP_OLD_STAT(__lxstat##bits, AT_FDCWD, AT_SYMLINK_NOFOLLOW, (int version, const char *path, void *to)) \
    WRAP_OLD_STAT(__fxstatat##bits, dir, flags, (int version, int dir, const char *path, void *to, int flags)) \
    WRAP_POINTER(fopen##bits, STREAMING, (const char *path, const char *mode), (path, mode)) \
    WRAP(void *, freopen##bits, (const char *path, const char *mode, FILE *stream)) { \
        WITH_PATH(void *, AT_FDCWD, STREAMING, REAL(freopen##bits)(path, mode, stream), path && !result); \
    }
WRAP_FAMILY()
WRAP_FAMILY(64)

WRAP_INT(statx, dir, READING, (int dir, const char *path, int flags, int mask, void *to), (dir, path, flags, mask, to))
WRAP_INT(access, AT_FDCWD, READING, (const char *path, int mode), (path, mode))
WRAP_INT(eaccess, AT_FDCWD, READING, (const char *path, int mode), (path, mode))
WRAP_INT(faccessat, dir, READING, (int dir, const char *path, int mode, int flags), (dir, path, mode, flags))
WRAP_POINTER(realpath, READING, (const char *path, char *to), (path, to))
WRAP_POINTER(__realpath_chk, READING, (const char *path, char *to, size_t size), (path, to, size))

/* A program goes to a folder to find its files there: os.chdir("C:/Users/ada/lab"). */
WRAP(int, chdir, (const char *path)) {
    int result = REAL(chdir)(path);
    if (result == 0 || !run || !says_missing(errno) || !(input || output)) return result;
    log_event(STAYED, path);
    return 0;
}

/* The folder need not be made, since what is written there is led away: os.makedirs("/Users/ada/out"). */
WRAP(int, mkdir, (const char *path, int mode)) {
    int result = REAL(mkdir)(path, mode);
    if (result == 0 || !run || !output || !says_missing(errno)) return result;
    int is_foreign = path[0] == '/' && !starts_with(path, folder) && !starts_with(path, "/tmp/");
    return is_foreign && !is_system_path(path) ? 0 : result;
}
