#include "../support.cuh"

constexpr int WIDTH = 37, HEIGHT = 5, ROW_BYTES = WIDTH * sizeof(int);

__device__ __managed__ int total, weights[2] = {3, 5};

__global__ void weigh(const char *image, size_t pitch)
{
    const int *row = reinterpret_cast<const int *>(image + blockIdx.x * pitch);
    atomicAdd(&total, (row[threadIdx.x] & 0xff) * weights[blockIdx.x % 2]);
}

int main()
{
    Buffer<int> packed(size_t{WIDTH} * HEIGHT, scramble);
    char *image;
    size_t pitch;
    CHECK(cudaMallocPitch(&image, &pitch, ROW_BYTES, HEIGHT));
    CHECK(cudaMemcpy2D(image, pitch, packed, ROW_BYTES, ROW_BYTES, HEIGHT, cudaMemcpyDefault));
    CHECK(cudaMemset2D(image + pitch + 6, pitch, 7, 21, 3));
    weights[1]++;
    weigh<<<HEIGHT, WIDTH>>>(image, pitch);
    CHECK(cudaMemset2DAsync(image, pitch, 9, 2, HEIGHT));
    CHECK(cudaMemcpy2DAsync(packed, ROW_BYTES, image, pitch, 40, HEIGHT, cudaMemcpyDefault));
    packed.print("copied back");
    int copy;
    CHECK(cudaMemcpyFromSymbol(&copy, total, sizeof copy));
    printf("pitch %zu, total %d and %d\n", pitch, total, copy);

    SHOW(cudaMemcpy2D(image, pitch, packed, WIDTH, ROW_BYTES, HEIGHT, cudaMemcpyDefault));
    SHOW(cudaMemcpy2D(image, pitch, packed, WIDTH, ROW_BYTES, 1, cudaMemcpyDefault));
    SHOW(cudaMemset2D(image, WIDTH, 0, ROW_BYTES, HEIGHT));
    SHOW(cudaMemset2D(image, WIDTH, 0, ROW_BYTES, 1));
    SHOW(cudaMemset2D(image, pitch, 0, ROW_BYTES, 0));
    SHOW(cudaFree(&total));
}
