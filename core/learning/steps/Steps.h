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
const Step& excludeFinancialStep();
const Step& peerDeviationStep();
const Step& significanceStep();
const Step& roughSetStep();
const Step& eliminationStep();

} // namespace tickmark
