// RUN: %rule %s
//--- global
#define SPECIAL(name) "%" #name
//--- declarations
constexpr char Type[] = ".s32";
//--- device
int lane = 9, width = 9, sum;
asm("mov.u32 %0, %laneid;" : "=r"(lane)); // shown
asm("mov.u32 %0, " SPECIAL(ntid.x) ";" : "=r"(width));
asm("add%3 %0, %1, %2;" : "=r"(sum) : "r"(lane), "r"(width) "C"(Type));
return sum == 1;
