#pragma once

#include "core/import/Role.h"

#include <QComboBox>

namespace tickmark {

/// A list of roles and line items that typing narrows, by their names and by every caption that means them.
/// Each entry's data is its role's id. It emits activated() for the one chosen.
class ItemPicker : public QComboBox
{
public:
    /// The roles of `first`, such as suggestions, stand above the line items.
    ItemPicker(const std::vector<importing::Role>& first, QWidget* parent = nullptr);

private:
    void narrow(const QString& text);
};

} // namespace tickmark
