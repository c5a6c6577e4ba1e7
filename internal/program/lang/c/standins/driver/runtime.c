/* The driver's main, for C and C++. The Go package call has the protocol. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver.h"

int lifecheck_rows, lifecheck_columns, lifecheck_generations;
int lifecheck_row, lifecheck_column, lifecheck_row0, lifecheck_column0, lifecheck_knows_size;
char lifecheck_input[4096];
void *lifecheck_nowhere[1];

static FILE *request, *reply;
static int margin, *start, stopped, is_first_time;
/* Each state's value in a board of characters, and in one of numbers. */
static char cell_letters[256];
static long cell_numbers[256];
static int cells_are_text, cells_are_letters;

/* The student's code is also linked without any call, to see whether it compiles by itself. */
__attribute__((weak)) void lifecheck_make_call(int index) {}

/* ---- The reply */

static int digesting;
static unsigned long long digest;

/* One step of the hash FNV-1a. */
static unsigned long long mix(unsigned long long hash, unsigned long long n) { return (hash ^ n) * 0x100000001b3; }

void lifecheck_begin_digest(void) { digesting = 1, digest = 1; }

unsigned long long lifecheck_end_digest(void) { return digesting = 0, digest; }

void lifecheck_write(const char *text) {
    if (digesting) digest = mix(digest, *text);
    else fputs(text, reply);
}

void lifecheck_write_cell(double value, int kind) {
    int is_letter = kind == lifecheck_char || (kind == lifecheck_byte && cells_are_text);
    if (digesting) digest = mix(digest, (long long)value);
    else if (kind == lifecheck_bool) fputs(value ? "true" : "false", reply);
    else if (is_letter && value >= ' ') fprintf(reply, "\"\\u%04x\"", (int)value);
    else if (value - value != 0) fputs("{\"type\":\"not a number\"}", reply);
    else fprintf(reply, "%.17g", value);
}

void lifecheck_show_nothing(void) { fputs("value null\n", reply); }

void lifecheck_say(const char *word, const char *text) {
    int repeats = !is_first_time && (!strcmp(word, "note") || !strcmp(word, "unfit"));
    if (repeats) return;
    fputs(word, reply);
    if (text) fputc(' ', reply);
    for (; text && *text; text++) fputc(*text == '\n' || *text == '\r' ? '\t' : *text, reply);
    fputc('\n', reply);
    /* A board that is unfit may be why the call is about to crash. */
    if (is_first_time) fflush(reply);
}

void lifecheck_stop(const char *word, const char *text) {
    lifecheck_say(word, text);
    stopped = 1;
}

static void broken(const char *why) {
    lifecheck_say("broken", why);
    fflush(reply);
    _Exit(0);
}

/* ---- Memory. The student may free a board, so the driver never does. It reuses a block that has not changed. */

typedef struct {
    char *at;
    unsigned long size;
    unsigned long long hash;
    int which;
} block;

static block *blocks;
static long blocks_used, blocks_made;

static unsigned long long hash_of(const block *b) {
    unsigned long long hash = 1, *words = (unsigned long long *)b->at;
    for (unsigned long i = 0; i < b->size / sizeof *words; i++) hash = mix(hash, words[i]);
    return hash;
}

void *lifecheck_allocate(unsigned long size, int which) {
    /* Whole words, and at least the two that free overwrites. */
    size = (size + 23) / 8 * 8;
    if (blocks_used == blocks_made) {
        blocks = realloc(blocks, ++blocks_made * sizeof *blocks);
        if (!blocks) broken("out of memory");
        blocks[blocks_used].size = 0;
    }
    block *b = &blocks[blocks_used++];
    if (b->size != size || b->hash != hash_of(b)) *b = (block){malloc(size), size};
    if (!b->at) broken("out of memory");
    b->which = which;
    return memset(b->at, 0, size);
}

static long blocks_watched;

void lifecheck_watch(void) {
    for (; blocks_watched < blocks_used; blocks_watched++) {
        blocks[blocks_watched].hash = hash_of(&blocks[blocks_watched]);
    }
}

int lifecheck_changed(void) {
    for (long i = 0; i < blocks_watched; i++) {
        if (blocks[i].which == lifecheck_board && blocks[i].hash != hash_of(&blocks[i])) return 1;
    }
    return 0;
}

/* ---- Cells */

void lifecheck_use_cells(const char *kind, lifecheck_text *values, int count) {
    int are_numbers = !strcmp(kind, "number"), are_booleans = !strcmp(kind, "boolean");
    cells_are_letters = cells_are_text = !are_numbers && !are_booleans;
    for (int state = 0; state < count; state++) {
        cell_letters[state] = are_booleans ? '0' + state : values[state][0];
        cell_numbers[state] = are_numbers ? strtol(values[state], NULL, 10) : state;
        if (values[state][1]) cells_are_letters = 0;
    }
}

long lifecheck_cell(int which, long index, int kind) {
    int state = which == lifecheck_board ? start[index] : 0;
    if (kind == lifecheck_char && index == 0 && !cells_are_letters) {
        lifecheck_say("unfit", "characters, which the scenario does not give");
    }
    if (kind == lifecheck_char || (kind == lifecheck_byte && cells_are_text)) return cell_letters[state];
    return kind == lifecheck_bool ? state != 0 : cell_numbers[state];
}

/* A function with an array of its own size, and no word of the board's, takes the array's edges for the board's. */
int lifecheck_fits(long capacity, long count, int kind) {
    static long told;
    long spare = kind == lifecheck_char ? 1 : 0; /* for the end of a string */
    if (capacity < count || (capacity > count + spare && !lifecheck_knows_size)) {
        if (told != ftell(reply)) lifecheck_say("unfit", "a board of the size that its arrays have");
        told = ftell(reply);
    }
    return capacity >= count;
}

/* ---- C's variables, by their shapes */

static int depth_of(const lifecheck_shape *s) { return s->is_level[0] + s->is_level[1] + s->is_level[2]; }

static void set(char *at, const lifecheck_shape *s, long n) {
    unsigned long size = s->size[3];
    if (s->kind == lifecheck_real) size == sizeof(float) ? (*(float *)at = n) : (*(double *)at = n);
    else if (size == sizeof(char)) *at = n;
    else if (size == sizeof(short)) *(short *)at = n;
    else if (size == sizeof(int)) *(int *)at = n;
    else *(long long *)at = n;
}

static double get(const char *at, const lifecheck_shape *s) {
    unsigned long size = s->size[3];
    if (s->kind == lifecheck_real) return size == sizeof(float) ? *(float *)at : *(double *)at;
    if (size == sizeof(char)) return *(unsigned char *)at;
    if (size == sizeof(short)) return *(short *)at;
    return size == sizeof(int) ? *(int *)at : *(long long *)at;
}

/* Makes room for items at a level, and returns the first, or null if they do not fit. */
static char *make_items(char *at, const lifecheck_shape *s, int level, long count, int which) {
    unsigned long size = s->size[level + 1];
    if (!at) return NULL;
    if (!s->is_array[level]) return *(char **)at = lifecheck_allocate((count + 1) * size, which);
    return lifecheck_fits(s->size[level] / size, count, level + 1 == depth_of(s) ? s->kind : 0) ? at : NULL;
}

/* Returns the first item at a level, or null if there are fewer than count. */
static const char *items(const char *at, const lifecheck_shape *s, int level, long count) {
    if (!at || !s->is_array[level]) return at ? *(char **)at : NULL;
    return s->size[level] / s->size[level + 1] >= count ? at : NULL;
}

/* One level is a flat board, and three are a pointer to a board. */
void *lifecheck_new_board(lifecheck_shape s, int which) {
    int depth = depth_of(&s), rows = lifecheck_rows, columns = lifecheck_columns;
    if (s.kind == lifecheck_other) lifecheck_say("unfit", "a board of a type of its own");
    if (depth == 0 || s.kind == lifecheck_other || (depth == 3 && s.is_array[0])) return NULL;
    char *variable = lifecheck_allocate(s.size[0], which), *at = variable;
    if (depth == 1) columns *= rows, rows = 1;
    if (depth == 3) at = make_items(at, &s, 0, 1, which);
    if (depth > 1) at = make_items(at, &s, depth - 2, rows, which);
    for (long r = 0; r < rows; r++) {
        char *row = at ? make_items(at + r * s.size[depth - 1], &s, depth - 1, columns, which) : NULL;
        if (!row) return NULL;
        for (long c = 0; c < columns; c++) set(row + c * s.size[3], &s, lifecheck_cell(which, r * columns + c, s.kind));
    }
    lifecheck_watch();
    return variable;
}

/* A pointer gets the number once for each row, as LeetCode's int *boardColSize does. */
void *lifecheck_new_number(lifecheck_shape s, long number) {
    int depth = depth_of(&s), count = depth ? lifecheck_rows : 1;
    if (depth > 1 || s.kind == lifecheck_other) return NULL;
    char *variable = lifecheck_allocate(s.size[0], lifecheck_blank);
    char *at = depth ? make_items(variable, &s, 0, count, lifecheck_blank) : variable;
    for (int i = 0; at && i < count; i++) set(at + i * s.size[3], &s, number);
    lifecheck_watch();
    return at ? variable : NULL;
}

void *lifecheck_new_text(lifecheck_shape s, const char *text) {
    if (depth_of(&s) > 1 || s.kind != lifecheck_char) return NULL;
    char *variable = lifecheck_allocate(s.size[0] + strlen(text), lifecheck_blank);
    int is_pointer = s.is_level[0] && !s.is_array[0];
    strcpy(is_pointer ? make_items(variable, &s, 0, strlen(text), lifecheck_blank) : variable, text);
    lifecheck_watch();
    return variable;
}

static void write_row(const char *row, const lifecheck_shape *s) {
    for (long c = 0; row && c < lifecheck_columns; c++) {
        lifecheck_write(c > 0 ? "," : "[");
        lifecheck_write_cell(get(row + c * s->size[3], s), s->kind);
    }
    lifecheck_write(row ? "]" : "null");
}

static void write_board(const char *at, const lifecheck_shape *s) {
    int depth = depth_of(s);
    if (depth == 3) at = items(at, s, 0, 1);
    at = depth == 1 ? items(at, s, 0, lifecheck_rows * lifecheck_columns) : items(at, s, depth - 2, lifecheck_rows);
    for (long r = 0; at && r < lifecheck_rows; r++) {
        lifecheck_write(r > 0 ? "," : "[");
        if (depth == 1) write_row(at + r * lifecheck_columns * s->size[3], s);
        else write_row(items(at + r * s->size[depth - 1], s, depth - 1, lifecheck_columns), s);
    }
    lifecheck_write(at ? "]" : "null");
}

void lifecheck_show(lifecheck_shape s, const void *at, int is_board) {
    lifecheck_write("value ");
    if (s.kind == lifecheck_other) lifecheck_write("{\"type\":\"struct\"}");
    else if (depth_of(&s) == 0) lifecheck_write_cell(get(at, &s), s.kind);
    else if (is_board) write_board(at, &s);
    else lifecheck_write("{\"type\":\"pointer\"}");
    lifecheck_write("\n");
}

/* ---- The calls */

static void make_once(void (*call)(void), int row, int column) {
    lifecheck_row = 1 + (lifecheck_row0 = row);
    lifecheck_column = 1 + (lifecheck_column0 = column);
    blocks_used = blocks_watched = lifecheck_knows_size = 0;
    call();
    /* After a crash, the values so far tell which cell it came at. */
    fflush(reply);
    is_first_time = 0;
}

void lifecheck_repeat(void (*call)(void), int for_each_cell) {
    stopped = blocks_made = 0;
    is_first_time = 1;
    if (!for_each_cell) make_once(call, 0, 0);
    for (int r = margin; for_each_cell && r < lifecheck_rows - margin; r++) {
        for (int c = margin; !stopped && c < lifecheck_columns - margin; c++) make_once(call, r, c);
    }
}

static int next_number(void) {
    int n;
    if (fscanf(request, "%d", &n) != 1) broken("the request ends early");
    return n;
}

/* This runs before the constructors of the student's own variables: 101 is the earliest that a program may ask for. */
__attribute__((constructor(101))) static void get_ready(void) {
    request = fopen(".lifecheck/request", "r");
    reply = fopen(".lifecheck/reply", "w");
    if (!request || !reply || !fgets(lifecheck_input, sizeof lifecheck_input, request)) _Exit(1);
    lifecheck_input[strcspn(lifecheck_input, "\n")] = 0;
    fputs("ready\n", reply);
    fflush(reply);
}

int main(void) {
    /* What the student's code prints is not graded, and must not use up the limit on output. */
#ifdef _WIN32
    freopen("NUL", "w", stdout);
#else
    freopen("/dev/null", "w", stdout);
#endif
    lifecheck_rows = next_number();
    lifecheck_columns = next_number();
    lifecheck_generations = next_number();
    margin = next_number();
    start = calloc(lifecheck_rows * lifecheck_columns, sizeof *start);
    for (int i = 0; i < lifecheck_rows * lifecheck_columns; i++) start[i] = next_number();
    for (int n = next_number(); n > 0; n--) {
        int index = next_number();
        fprintf(reply, "call %d\n", index);
        fflush(reply);
        lifecheck_make_call(index);
        fputs("end\n", reply);
        fflush(reply);
    }
    _Exit(0);
}
