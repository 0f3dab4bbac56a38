#include "driver.h"
#include "worker.h"

void drive(const Setting *setting, const Value *v) {
    static Setting second;
    if (!second.context)
        second = new_setting(setting, "-D DEVICE_NUMBER=1");
    Worker workers[2] = {{setting->context, setting->queue, given_kernel(setting, "signed_square")},
                         {second.context, second.queue, given_kernel(&second, "signed_square")}};
    split_work(workers, v[0].floats, v[1].floats, v[2].number, v[3].number);
}
