/* One work-item computes one element of the product.
 *
 *   a  [rows][inner]        b  [inner][columns]        product  [rows][columns] */
__kernel void matrix_product(__global const float *a, __global const float *b,
                             __global float *product, int rows, int inner, int columns) {
    /* Your code: about 7 lines. */
}
