#pragma once

#include "core/report/Document.h"

#include <QScrollArea>

class QVBoxLayout;

namespace tickmark {

/// Shows the blocks of a report on screen, in a column that scrolls.
class BlockView : public QScrollArea
{
public:
    explicit BlockView(QWidget* parent = nullptr);

    void setBlocks(const Blocks& blocks);

private:
    QVBoxLayout* m_column;
};

} // namespace tickmark
