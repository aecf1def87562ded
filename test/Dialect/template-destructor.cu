// RUN: %rule %s
//--- declarations
template <class U> struct Box {
  U *ended;
  __device__ ~Box() { ++*ended; }
};
//--- device
T ended = 0;
Box<T> box = {&ended};
box.template ~Box<T>(); // shown
return ended == 1;
