// RUN: %rule %s
//--- declarations
template <class U> U &&declval(); // shown
//--- device
decltype(declval<T>() * 1.f) half = 0.5f; // shown
return half > 0;
