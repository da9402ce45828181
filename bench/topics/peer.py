"""scikit-learn's LinearSVC on tf-idf. Reads {train, test} splits as JSON, and prints its figures."""
import json
import sys
import time

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

right = tested = seconds = 0
for split in json.load(sys.stdin):
    train, test = split["train"], split["test"]
    model = make_pipeline(TfidfVectorizer(sublinear_tf=True, stop_words="english"), LinearSVC())
    start = time.process_time()
    model.fit([example["text"] for example in train], [example["label"] for example in train])
    seconds += time.process_time() - start
    labels = model.predict([example["text"] for example in test])
    right += sum(label == example["label"] for label, example in zip(labels, test))
    tested += len(test)
print(json.dumps({"accuracy": int(right) / tested, "seconds": seconds}))
