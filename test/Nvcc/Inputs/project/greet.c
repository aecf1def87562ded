#include <string.h>

int length(const char *Text) { return (int)strlen(Text); }
