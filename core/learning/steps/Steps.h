#pragma once

#include "core/learning/Component.h"

namespace tickmark {

const Step& fillStep();
const Step& scaleStep();
const Step& rankStep();
const Step& classDistanceStep();
const Step& smoteStep();
const Step& undersampleStep();
const Step& matchStep();

} // namespace tickmark
