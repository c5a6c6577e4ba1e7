// The macros of driver.h, for C++. Containers are known by what they can do, so none of their headers is needed.
#include <cxxabi.h>
#include <exception>
#include <type_traits>
#include <typeinfo>

namespace lifecheck {

// Item is what an array, a pointer or a container holds, or void.
template <class T> auto item(T *t, int) -> decltype(t->size(), (*t)[0], (typename T::value_type *)0);
template <class T, unsigned long n> T *item(T (*)[n], int);
template <class T> T *item(T **, int);
void *item(const void *, long);
template <class T> using Plain = typename std::remove_cv<typename std::remove_reference<T>::type>::type;
template <class T> using Item = Plain<typename std::remove_pointer<decltype(item((T *)0, 0))>::type>;

template <class T> auto grows(T *t, int) -> decltype(t->resize(1), std::true_type());
std::false_type grows(const void *, long);
template <class T> using Grows = decltype(grows((T *)0, 0));

// Shape counts the levels above a type's cells, and gives their kind.
template <class T, class Below = Item<T>> struct Shape {
    static const int depth = 1 + Shape<Below>::depth, kind = Shape<Below>::kind;
    static const bool has_enums = Shape<Below>::has_enums;
};
template <class T> struct Shape<T, void> {
    static const bool has_enums = std::is_enum<T>::value;
    static const int depth = 0;
    static const int kind = std::is_same<T, bool>::value ? lifecheck_bool
        : std::is_same<T, char>::value ? lifecheck_char
        : std::is_same<T, signed char>::value || std::is_same<T, unsigned char>::value ? lifecheck_byte
        : std::is_integral<T>::value || has_enums ? lifecheck_integer
        : std::is_floating_point<T>::value ? lifecheck_real : lifecheck_other;
};

template <class T> constexpr bool has_cells(int depth) {
    return Shape<T>::depth == depth && Shape<T>::kind != lifecheck_other;
}
template <class T> constexpr bool points_to_board() { return has_cells<T>(3) && std::is_pointer<T>::value; }

// length returns how many items to read of a list that should have count.
template <class T> long length(T &list, long count) {
    if constexpr (Grows<T>::value) return list.size();
    else if constexpr (std::is_pointer<T>::value) return list ? count : 0;
    else {
        long capacity = sizeof list / sizeof(Item<T>);
        return capacity < count ? capacity : count;
    }
}

template <class T> bool make_room(T &list, long count, int which) {
    if constexpr (Grows<T>::value) list.resize(count);
    else if constexpr (!std::is_pointer<T>::value) {
        return lifecheck_fits(sizeof list / sizeof(Item<T>), count, Shape<T>::depth == 1 ? Shape<T>::kind : 0);
    } else if constexpr (std::is_trivial<Item<T>>::value) {
        list = (T)lifecheck_allocate((count + 1) * sizeof(Item<T>), which);
    } else list = new Item<T>[count]();
    return true;
}

template <class T> bool fill_row(T &row, long first, long count, int which) {
    if (!make_room(row, count, which)) return false;
    for (long i = 0; i < count; i++) row[i] = (Item<T>)lifecheck_cell(which, first + i, Shape<T>::kind);
    return true;
}

template <class T> bool fill(T &board, int which) {
    if constexpr (points_to_board<T>()) return make_room(board, 1, which) && fill(*board, which);
    else if constexpr (has_cells<T>(1)) return fill_row(board, 0, lifecheck_rows * lifecheck_columns, which);
    else {
        bool fits = make_room(board, lifecheck_rows, which);
        for (long r = 0; fits && r < lifecheck_rows; r++) {
            fits = fill_row(board[r], r * lifecheck_columns, lifecheck_columns, which);
        }
        return fits;
    }
}

template <class T> void write_row(T &row, long first, long count) {
    lifecheck_write("[");
    for (long i = 0; i < count; i++) {
        if (i > 0) lifecheck_write(",");
        lifecheck_write_cell((double)(Item<T>)row[first + i], Shape<T>::kind);
    }
    lifecheck_write("]");
}

template <class T> void write(T &value, bool is_board) {
    if constexpr (std::is_pointer<T>::value) {
        if (!value) return lifecheck_write("null");
    }
    if constexpr (has_cells<T>(0)) lifecheck_write_cell((double)value, Shape<T>::kind);
    else if constexpr (points_to_board<T>()) write(*(Item<T> *)value, is_board);
    else if constexpr (has_cells<T>(1)) {
        long cells = lifecheck_rows * lifecheck_columns, count = length(value, is_board ? cells : 1);
        if (!is_board || count != cells) return write_row(value, 0, count);
        for (long r = 0; r < lifecheck_rows; r++) {
            lifecheck_write(r > 0 ? "," : "[");
            write_row(value, r * lifecheck_columns, lifecheck_columns);
        }
        lifecheck_write("]");
    } else if constexpr (has_cells<T>(2)) {
        lifecheck_write("[");
        for (long r = 0; r < length(value, lifecheck_rows); r++) {
            Item<T> &row = *(Item<T> *)&value[r];
            if (r > 0) lifecheck_write(",");
            write_row(row, 0, length(row, lifecheck_columns));
        }
        lifecheck_write("]");
    } else lifecheck_write("{\"type\":\"object\"}");
}

template <class T> void show(const T &value, bool is_board) {
    lifecheck_write("value ");
    write(const_cast<T &>(value), is_board);
    lifecheck_write("\n");
}

// Holder has a variable of the type that a parameter declares, or none if that cannot take the argument.
template <class T> struct Holder {
    struct Box { T value; };
    T *at = 0;
    void (*release)(T *) = 0;
    unsigned long long start = 0;

    ~Holder() { if (release) release(at); }
    T &operator*() { return *at; }
    bool operator!() { return !at; }

    T &make() {
        release = [](T *value) { delete (Box *)value; };
        return *(at = &(new Box())->value);
    }
    unsigned long long digest() {
        lifecheck_begin_digest();
        write(*at, true);
        return lifecheck_end_digest();
    }
    void board(int which) {
        if constexpr (has_cells<T>(1) || has_cells<T>(2) || points_to_board<T>()) {
            if (Shape<T>::has_enums) lifecheck_say("unfit", "cells of an enum");
            if (!fill(make(), which)) at = 0;
            else if (which == lifecheck_board) start = (lifecheck_watch(), digest());
        } else if (has_cells<T>(3)) lifecheck_say("unfit", "a board that is three deep");
        else if (Shape<T>::kind == lifecheck_other) lifecheck_say("unfit", "a board of a type of its own");
    }
    void number(long n) {
        if constexpr (has_cells<T>(0)) make() = (T)n;
    }
    void text(const char *s) {
        if constexpr (std::is_same<T, char>::value) make() = s[0];
        else if constexpr (has_cells<T>(1) && Shape<T>::kind == lifecheck_char && !std::is_array<T>::value) {
            make() = (char *)s;
        } else if constexpr (std::is_class<T>::value && std::is_constructible<T, const char *>::value) at = new T(s);
    }
    // The pointers are checked first, since the student may have freed what they point at.
    bool changed() { return lifecheck_changed() || digest() != start; }
};

template <class T> T &object(T &value) { return value; }
template <class T> T &object(T *value) { return *value; }

template <class T, class U> void assign(T &to, U &from) {
    if constexpr (!std::is_array<T>::value) to = from;
    else for (unsigned long i = 0; i < std::extent<T>::value; i++) assign(to[i], from[i]);
}

inline void raised(const char *what) {
    const char *kind = abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), 0, 0, 0);
    char text[500];
    __builtin_snprintf(text, sizeof text, "%s%s%s", kind ? kind : "an exception", *what ? ": " : "", what);
    lifecheck_stop("raised", text);
}

} // namespace lifecheck

#define LIFECHECK_HOLD(type, name, make, content) \
    lifecheck::Holder<lifecheck::Plain<type>> name; \
    name.make(content)
#define LIFECHECK_BOARD(type, name, which) LIFECHECK_HOLD(type, name, board, which)
#define LIFECHECK_NUMBER(type, name, n) LIFECHECK_HOLD(type, name, number, n)
#define LIFECHECK_TEXT(type, name, s) LIFECHECK_HOLD(type, name, text, s)
#define LIFECHECK_AUTO auto &&
#define LIFECHECK_OBJECT(x) lifecheck::object(x)
#define LIFECHECK_ASSIGN(to, from) lifecheck::assign(to, from)
#define LIFECHECK_SHOW(x, is_board) lifecheck::show(x, is_board)
#define LIFECHECK_CHECK(holder) if (holder.changed()) lifecheck_say("changed", 0)
// This keeps std::advance from being taken for the student's advance.
#define LIFECHECK_GLOBAL ::
#define LIFECHECK_TRY try {
#define LIFECHECK_CATCH \
    } catch (const std::exception &lifecheck_e) { lifecheck::raised(lifecheck_e.what()); } \
    catch (...) { lifecheck::raised(""); }
