#pragma once

#include "core/report/Document.h"

#include <QScrollArea>

class QTimer;
class QVBoxLayout;

namespace tickmark {

/// Shows the blocks of a report on screen, in a column that scrolls.
class BlockView : public QScrollArea
{
public:
    explicit BlockView(QWidget* parent = nullptr);

    void setBlocks(Blocks blocks);

protected:
    void changeEvent(QEvent* event) override;

private:
    Blocks m_blocks;
    QVBoxLayout* m_column;
    QTimer* m_resizing;
};

} // namespace tickmark
