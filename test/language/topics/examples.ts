export const TEXTS = {
  'Health/Asthma': [
    'An inhaler opens the airways of the lungs when patients with asthma start wheezing.',
    'Wheezing and tight airways are signs of asthma, so doctors give patients an inhaler.',
    'Pollen narrows the airways, and doctors treat the wheezing of asthma with inhalers.',
    'Patients with asthma measure their lungs daily and carry an inhaler against wheezing.',
  ],
  'Health/Cancer': [
    'Doctors shrink the tumour with chemotherapy before patients with cancer have surgery.',
    'A biopsy shows whether a tumour is cancer, and whether patients need chemotherapy.',
    'Screening finds cancer while tumours are small, so doctors can avoid chemotherapy.',
    'Patients get chemotherapy after the biopsy if the cancer has spread from the tumour.',
  ],
  Football: [
    'The striker scored a late goal and the team won the league match.',
    'A penalty in the last minute of the match gave the team its only goal of the league.',
    'The goalkeeper saved a penalty, but the striker scored the goal that won the match.',
    'The team leads the league after its striker scored three goals in one match.',
  ],
};

export const EXAMPLES = Object.entries(TEXTS).flatMap(([label, texts]) =>
  texts.map((text) => ({ label, text })),
);
