#include "hostFE.h"
