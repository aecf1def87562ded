// RUN: %rule %s
//--- declarations
struct Tile {
  static constexpr int Rows = 3;
  enum { Columns = 5 };
  __host__ __device__ static constexpr int depth() { return 7; }
  __host__ __device__ int rows() const { constexpr int count = this->Rows; return count; }
};
__host__ __device__ int area(const Tile &tile) { constexpr int size = tile.Rows * tile.Columns; return size; } // shown
template <class U> __host__ __device__ int depth(U *tile) { constexpr auto size = tile->depth(); return size; }
//--- device
Tile tile, &same = *(blockDim.x ? &tile : nullptr);
constexpr int rows = same.Rows;
static_assert(rows == 3, "");
return area(tile) == 15 && depth(&tile) == 7 && tile.rows() == rows;
//--- host
Tile tile;
return area(tile) == 15 && depth(&tile) == 7;
