#pragma once

namespace tickmark {

class Shell;

/// Asks for a market's size, fraud rate, schemes and seed, and writes an exercise on it into a new folder.
void askForClassKit(Shell& shell);

} // namespace tickmark
