// RUN: %rule %s
//--- global
#define BOTH and
// nvcc itself needs the keyword before a type.
#ifdef __PTXLOWER__
#define KEYWORD
#else
#define KEYWORD template
#endif
//--- declarations
template <class U> struct Cast {
  template <int N> __device__ static U to(U x) { return x + N; }
  template <class V, int N> __device__ static V made() { return N; }
  enum { low = 1, high = 2 };
};
//--- device
int x = 2, y = 4;
bool compares = Cast<T>::low < x and y > (Cast<T>::high + 1);
compares &= Cast<T>::low < x BOTH y > (3);
int sum = Cast<T>::to<1>(x); // shown
return compares && sum + Cast<T>::KEYWORD made<unsigned char, 4>() == 7;
