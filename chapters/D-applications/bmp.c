// Saving an image as BMP, which needs no library and which every viewer opens.
#include "applications.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 54, INFO_BYTES = 40, BITS_PER_PIXEL = 24 };

// Light is linear, and a display expects it gamma-encoded.
static int to_byte(float light)
{
    return (int)lroundf(255 * powf(fminf(fmaxf(light, 0), 1), 1 / 2.2F));
}

void save_image(Frame frame, const char *folder, const char *name)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s.bmp", folder, name) >= PATH_MAX)
        die("the path of --out is too long");
    float3 *image = device_download(frame.image, frame.pixels, sizeof *image);
    unsigned width = frame.width, height = frame.pixels / width, samples = frame.sample;
    FILE *file = fopen(path, "wb");
    if (!file)
        die("cannot write %s: %s", path, strerror(errno));
    unsigned padding = width % 4; // a row is whole words
    uint32_t file_bytes = HEADER_BYTES + height * (3 * width + padding);
    uint32_t header[13] = {
        file_bytes, 0, HEADER_BYTES, INFO_BYTES, width, height, 1 | BITS_PER_PIXEL << 16};
    fputs("BM", file);
    fwrite(header, sizeof header, 1, file);

    for (size_t row = height; row-- > 0;) { // from the bottom up
        for (const float3 *sum = &image[row * width]; sum < &image[(row + 1) * width]; sum++)
            fprintf(file, "%c%c%c", to_byte(sum->z / (float)samples),
                    to_byte(sum->y / (float)samples), to_byte(sum->x / (float)samples));
        fwrite("\0\0", 1, padding, file);
    }
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        die("cannot write %s: %s", path, strerror(errno));
    printf("The image, with %u path%s per pixel, is in %s\n", samples, plural(samples), path);
    free(image);
}
