// RUN: %rule %s
// WARNS: not more specialized
//--- declarations
template <int N, int M> struct Pair {};
template <class U, U N, class V> struct Tag {};
template <class U, int N> struct Tag<U, N, char> {}; // shown
