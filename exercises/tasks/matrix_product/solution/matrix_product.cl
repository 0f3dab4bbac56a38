/* One work-item computes one element of the product.
 *
 *   a  [rows][inner]        b  [inner][columns]        product  [rows][columns] */
__kernel void matrix_product(__global const float *a, __global const float *b,
                             __global float *product, int rows, int inner, int columns) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= columns || y >= rows)
        return;
    float sum = 0.0f;
    for (int k = 0; k < inner; k++)
        sum += a[y * inner + k] * b[k * columns + x];
    product[y * columns + x] = sum;
}
