# Each part may have a compiler of its own, to mix their objects.
NVCC ?= nvcc
PARTS_NVCC ?= $(NVCC)
LINK_NVCC ?= $(NVCC)
FLAGS = -O2 -arch=sm_80 -Xcompiler -Wall,-fPIC -MMD -MP

program: main.o greet.o libparts.a libwhole.so
	$(LINK_NVCC) -arch=sm_80 -dlink main.o -L. -lparts
	$(LINK_NVCC) -arch=sm_80 a_dlink.o main.o greet.o -L. -lparts -lwhole -Xlinker -rpath,. -cudart none $(RUNTIME) -o $@
main.o: main.cu
	$(NVCC) $(FLAGS) --extended-lambda '-DWORDS="two words"' -dc $<
greet.o: greet.c
	$(NVCC) $(FLAGS) -c $<
scale.o: scale.cu
	$(PARTS_NVCC) $(FLAGS) -dc $<
libparts.a: scale.o
	$(PARTS_NVCC) -lib $< -o $@
libwhole.so: sum.cu
	$(PARTS_NVCC) -arch=sm_80 -Xcompiler -fPIC -shared -cudart none $(RUNTIME) $< -o $@

-include *.d
