// What portable Python needs in order to run as C++: lists, ranges and a few built-in functions.
// Objects come from an arena that is dropped whole, so nothing is counted or freed.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <new>
#include <string_view>
#include <type_traits>

inline char* arena;
inline void* allocate(size_t bytes) { void* at = arena; arena += (bytes + 7) & ~size_t{7}; return at; }
template <class T, class... A> T* make(A... fields) { return new (allocate(sizeof(T))) T{fields...}; }

template <class T> struct List {
    T* items;
    long size, room;
    static List* with_room(long room) { return make<List>(static_cast<T*>(allocate(room * sizeof(T))), 0L, room); }
    void reserve(long wanted) {
        if (wanted <= room) return;
        room = 2 * wanted + 4;
        items = static_cast<T*>(memcpy(allocate(room * sizeof(T)), items, size * sizeof(T)));
    }
    void append_(T item) { reserve(size + 1); items[size++] = item; }
    void extend_(List* more) {
        reserve(size + more->size);
        memcpy(items + size, more->items, more->size * sizeof(T));
        size += more->size;
    }
    T pop_() { return items[--size]; }
    long index_(T item) { return std::find(begin(), end(), item) - begin(); }
    List* copy_() { auto twin = with_room(size); twin->extend_(this); return twin; }
    T* begin() { return items; }
    T* end() { return items + size; }
};

struct EmptyList { template <class T> operator List<T>*() { return List<T>::with_room(4); } };

template <class... A> auto list_of(A... items) {
    using T = std::common_type_t<A...>;
    auto list = List<T>::with_room(sizeof...(A));
    T* at = list->items;
    ((*at++ = items), ...);
    list->size = sizeof...(A);
    return list;
}
template <class T, class... A> auto joined(List<T>* first, A... rest) {
    auto list = List<T>::with_room((first->size + ... + rest->size));
    list->extend_(first);
    (list->extend_(rest), ...);
    return list;
}
template <class T> auto repeated(T item, long count) {
    auto list = List<T>::with_room(count);
    std::fill_n(list->items, list->size = count, item);
    return list;
}

struct Range {
    long at, stop;
    Range begin() { return *this; }
    Range end() { return *this; }
    long operator*() { return at; }
    void operator++() { ++at; }
    bool operator!=(Range) { return at < stop; }
};
inline Range range_(long start, long stop) { return {start, stop}; }
inline Range range_(long stop) { return {0, stop}; }

template <class T> List<T>& each(List<T>* list) { return *list; }
template <class T> T each(T others) { return others; }
template <class T> T& at(List<T>* list, long index) { return list->items[index]; }
template <class T, size_t N> T at(const std::array<T, N>& tuple, long index) { return tuple[index]; }
template <class T> bool truth(List<T>* list) { return list->size; }
template <class T> bool truth(T value) { return bool(value); }

template <class S, class Keep, class Give> auto collect(S source, Keep keep, Give give) {
    auto list = List<decltype(give(*each(source).begin()))>::with_room(16);
    for (auto item : each(source)) if (keep(item)) list->append_(give(item));
    return list;
}
template <class S, class Keep, class Give> auto add_up(S source, Keep keep, Give give) {
    decltype(give(*each(source).begin()) + 0L) total = 0;
    for (auto item : each(source)) if (keep(item)) total += give(item);
    return total;
}

template <class T> long len_(List<T>* list) { return list->size; }
template <class T> T sum_(List<T>* list) { T total = 0; for (T item : *list) total += item; return total; }
template <class T> T min_(List<T>* list) { return *std::min_element(list->begin(), list->end()); }
template <class T> T max_(List<T>* list) { return *std::max_element(list->begin(), list->end()); }
template <class A, class B> auto min_(A a, B b) { return b < a ? b : a; }
template <class A, class B> auto max_(A a, B b) { return b > a ? b : a; }
template <class T> T abs_(T value) { return std::abs(value); }
template <class T> long int_(T value) { return value; }
template <class T> double float_(T value) { return value; }
