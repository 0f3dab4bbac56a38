/* Who a work-item is, along x, y and z. The host declares the same struct. */
typedef struct {
    int global_id[3];
    int local_id[3];
    int group_id[3];
} Ids;

/* One work-item writes down its ids. reports is [z][y][x], one element for each work-item. */
__kernel void report_ids(__global Ids *reports) {
    /* Global ids start at the offset; the array starts at 0. In a dimension that the NDRange does
     * not have, every id is 0 and every size is 1. */
    size_t x = get_global_id(0) - get_global_offset(0);
    size_t y = get_global_id(1) - get_global_offset(1);
    size_t z = get_global_id(2) - get_global_offset(2);

    /* Written out, since PoCL 7 gives wrong ids when the dimension is a loop's variable. */
    Ids mine = {{get_global_id(0), get_global_id(1), get_global_id(2)},
                {get_local_id(0), get_local_id(1), get_local_id(2)},
                {get_group_id(0), get_group_id(1), get_group_id(2)}};
    reports[(z * get_global_size(1) + y) * get_global_size(0) + x] = mine;
}
