// RUN: %rule %s
// FLAGS: --extended-lambda -Wdefault-stream-launch -Wmissing-launch-bounds -Wext-lambda-captures-this
// WARNS: cannot read or write the device variable 'cells'
// WARNS: this launch names no stream
// WARNS: this kernel has no __launch_bounds__
// WARNS: this extended lambda captures 'this'
//--- declarations
__device__ int cells[2]; // shown
struct Owner {
  int *cell;
  void run() { auto captures = [=] __device__() { return *cell; }; }
};
//--- host
if (volatile bool never = false)
  cells[1] = 3; // shown
return true;
