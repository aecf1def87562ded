constexpr int Threads = 256;
