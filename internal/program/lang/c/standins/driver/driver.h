/* What the generated calls use. It comes before the student's code, whose macros would otherwise change it,
   and in C it includes nothing, so that no name of the student's clashes with the library's. */
#ifdef __cplusplus
extern "C" {
#endif

typedef int lifecheck_int;
typedef const char *lifecheck_text;
enum { lifecheck_board, lifecheck_blank };
extern int lifecheck_rows, lifecheck_columns, lifecheck_generations;
extern int lifecheck_row, lifecheck_column, lifecheck_row0, lifecheck_column0;
extern char lifecheck_input[];
/* Set once a function has been given the board's size, so that its array may be a larger one. */
extern int lifecheck_knows_size;

/* The kinds of cell. A byte is a number, unless the scenario's cells are characters. */
enum { lifecheck_other, lifecheck_bool, lifecheck_char, lifecheck_byte, lifecheck_integer, lifecheck_real };

/* A C type, as up to three levels of arrays or pointers above a cell. */
typedef struct {
    int is_level[3], is_array[3];
    unsigned long size[4];
    int kind;
} lifecheck_shape;

void lifecheck_make_call(lifecheck_int index);
void lifecheck_use_cells(const char *kind, lifecheck_text *values, int count);
void lifecheck_repeat(void (*call)(void), int for_each_cell);
/* These write a line of the reply. The second also skips the cells that are left. */
void lifecheck_say(const char *word, const char *text);
void lifecheck_stop(const char *word, const char *text);

/* Returns zeroed memory that the student may free, and that lifecheck_changed watches if it is for the board. */
void *lifecheck_allocate(unsigned long size, int which);
void lifecheck_watch(void);
int lifecheck_changed(void);
long lifecheck_cell(int which, long index, int kind);
int lifecheck_fits(long capacity, long count, int kind);

/* These write a value. Between the last two, they only add to a digest of it. */
void lifecheck_write(const char *text);
void lifecheck_write_cell(double value, int kind);
void lifecheck_show_nothing(void);
void lifecheck_begin_digest(void);
unsigned long long lifecheck_end_digest(void);

/* These return a variable of a shape, or null if that cannot hold the value. */
void *lifecheck_new_board(lifecheck_shape shape, int which);
void *lifecheck_new_number(lifecheck_shape shape, long number);
void *lifecheck_new_text(lifecheck_shape shape, const char *text);
void lifecheck_show(lifecheck_shape shape, const void *at, int is_board);
extern void *lifecheck_nowhere[];

#ifdef __cplusplus
}
#include "driver.hpp"
#else
/* The compiler works out a shape, through any typedef. GCC and Clang class a pointer or an array as 5,
   and whole numbers of every kind as 1 to 4. */
#define LIFECHECK_IS_LEVEL(x) (__builtin_classify_type(x) == 5)
#define LIFECHECK_OBJECT(x) (*__builtin_choose_expr(LIFECHECK_IS_LEVEL(x), x, &(x)))
#define LIFECHECK_IS_ARRAY(x) (!__builtin_types_compatible_p(__typeof__(x), __typeof__(&LIFECHECK_OBJECT(x))))
#define LIFECHECK_KIND(x) \
    _Generic(x, _Bool: lifecheck_bool, char: lifecheck_char, signed char: lifecheck_byte, \
        unsigned char: lifecheck_byte, float: lifecheck_real, double: lifecheck_real, \
        default: __builtin_classify_type(x) <= 4 ? lifecheck_integer : lifecheck_other)
#define LIFECHECK_LEVELS(a, b, c, d) \
    ((lifecheck_shape){{LIFECHECK_IS_LEVEL(a), LIFECHECK_IS_LEVEL(b), LIFECHECK_IS_LEVEL(c)}, \
        {LIFECHECK_IS_ARRAY(a), LIFECHECK_IS_ARRAY(b), LIFECHECK_IS_ARRAY(c)}, \
        {sizeof(a), sizeof(b), sizeof(c), sizeof(d)}, LIFECHECK_KIND(d)})
#define LIFECHECK_BELOW(a, b) LIFECHECK_LEVELS(a, b, LIFECHECK_OBJECT(b), LIFECHECK_OBJECT(LIFECHECK_OBJECT(b)))
#define LIFECHECK_SHAPE(x) LIFECHECK_BELOW(x, LIFECHECK_OBJECT(x))

/* sizeof evaluates an array of variable length, so the holder must point somewhere first. */
#define LIFECHECK_HOLD(type, name, make, content) \
    type *name = (void *)lifecheck_nowhere; \
    name = make(LIFECHECK_SHAPE(*name), content)
#define LIFECHECK_BOARD(type, name, which) LIFECHECK_HOLD(type, name, lifecheck_new_board, which)
#define LIFECHECK_NUMBER(type, name, number) LIFECHECK_HOLD(type, name, lifecheck_new_number, number)
#define LIFECHECK_TEXT(type, name, text) LIFECHECK_HOLD(type, name, lifecheck_new_text, text)
#define LIFECHECK_AUTO __auto_type
#define LIFECHECK_ASSIGN(to, from) __builtin_memcpy(&(to), &(from), sizeof(to))
#define LIFECHECK_SHOW(x, is_board) lifecheck_show(LIFECHECK_SHAPE(x), &(x), is_board)
#define LIFECHECK_CHECK(holder) if (lifecheck_changed()) lifecheck_say("changed", 0)
#define LIFECHECK_GLOBAL
#define LIFECHECK_TRY
#define LIFECHECK_CATCH
#endif
