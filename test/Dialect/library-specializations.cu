// RUN: %rule %s
//--- global
#ifdef __clang__
#define CLOSED [[clang::no_specializations]]
#else
#define CLOSED
#endif
//--- declarations
template <class U> struct CLOSED Trait { enum { value = 0 }; }; // shown
template <> struct Trait<int> { enum { value = 1 }; }; // shown
//--- device
return Trait<T>::value;
